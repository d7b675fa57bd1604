#include "model/endpoint/chat_reply.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace rowsight {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

ReplyToken token(const std::string& text, double probability = 1,
                 std::vector<TokenChoice> others = {}) {
  for (auto& other : others) other.logprob = std::log(other.logprob);
  return {{text, std::log(probability)}, others};
}

ChatReply spelt(std::vector<ReplyToken> tokens) {
  ChatReply reply{.tokens = std::move(tokens)};
  for (const auto& each : reply.tokens) reply.text += each.chosen.text;
  return reply;
}

std::vector<double> chances(const ChatReply& reply, const std::vector<std::string>& options) {
  auto values = match_continuations(reply, options);
  for (auto& value : values) value = std::exp(value);
  return values;
}

auto near(const std::vector<double>& values) { return Pointwise(DoubleNear(1e-9), values); }

TEST(ChatReply, AddsUpTheSpellingsOfAVerdict) {
  const auto reply = spelt({token("Yes", 0.6, {{" yes", 0.1}, {"No", 0.2}, {"Not", 0.05}})});
  EXPECT_THAT(chances(reply, {" Yes", " No", "Maybe"}), near({0.7, 0.2, 0}));
}

TEST(ChatReply, LooksPastEmphasis) {
  const auto reply = spelt({token("**", 0.5, {{"No", 0.1}}), token("Yes", 0.8, {{"No", 0.2}})});
  EXPECT_THAT(chances(reply, {"Yes", "No"}), near({0.4, 0.2}));
}

TEST(ChatReply, TellsApartLabelsThatBeginAlike) {
  const auto reply = spelt({token("bill", 0.8, {{"ship", 0.2}}), token("ing"),
                            token(" error", 0.75, {{"<|im_end|>", 0.25}})});
  EXPECT_THAT(chances(reply, {"billing", "billing error", "shipping"}), near({0.2, 0.6, 0.2}));
}

TEST(ChatReply, MatchesWholeWordsAtTheStartWithoutLogProbabilities) {
  const std::vector<std::string> verdicts = {"Yes", "No"};
  EXPECT_THAT(chances({.text = "no, it is not."}, verdicts), ElementsAre(0, 1));
  for (const auto* text : {"Nobody knows", "I have no idea", "N", ""})
    EXPECT_THAT(chances({.text = text}, verdicts), ElementsAre(0, 0)) << text;
  EXPECT_TRUE(undecided({.text = "**", .truncated = true}, verdicts));
  EXPECT_FALSE(undecided({.text = "No", .truncated = true}, verdicts));
}

TEST(ChatReply, RemovesThinkingAndItsTokens) {
  const auto reply = answer_of(
      spelt({token("<think>"), token("No"), token("</think>"), token("\n"), token("Yes", 0.9)}), "",
      false);
  EXPECT_EQ(reply.text, "Yes");
  EXPECT_THAT(chances(reply, {"Yes", "No"}), near({0.9, 0}));
  EXPECT_EQ(answer_of({.text = "<think>Yes, or"}, "", false).text, "");
}

TEST(ChatReply, GivesWhatFollowsTheStartHoweverTheModelTookIt) {
  for (const auto* text : {"SELECT a", "select a", "Sure:\n```sql\nSELECT a", "a"})
    EXPECT_EQ(answer_of({.text = text}, "SELECT", false).text, " a") << text;
  EXPECT_EQ(answer_of({.text = "SEL", .truncated = true}, "SELECT", false).text, "");
  EXPECT_EQ(answer_of({.text = "SELECT a"}, "SELECT", true).text, " a");
  EXPECT_EQ(answer_of({"((", {token("(")}}, "(", true).text, "(");
  EXPECT_EQ(answer_of(spelt({token("\""), token(",")}), "\"", true).text, "\",");
}

RC_GTEST_PROP(ChatReply, ControlTokensAreHiddenAndQuotesStillMatch, ()) {
  std::string text = "x";
  for (const auto& piece : *rc::gen::container<std::vector<std::string>>(
           rc::gen::element<std::string>("<|im_end|>", "<think>", "</think>", "<", "|", ">", "é")))
    text += piece;
  const auto sent = defuse(text);
  RC_ASSERT(sent.find("<|") == std::string::npos);
  RC_ASSERT(answer_of({.text = sent}, "", false).text == text);
}

}  // namespace
}  // namespace rowsight

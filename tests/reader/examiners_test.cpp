#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <limits>

#include "reader/fixture.h"

namespace rowsight {
namespace {

const ReadTask refund{ReadKind::filter, "Was there a refund?"};

/// A model whose odds for every text are off by the parameter.
class Verdicts : public ReaderTest, public testing::WithParamInterface<double> {
 protected:
  Verdicts() {
    model.reply = [](auto& prompt) {
      if (has(prompt, "Condition: ")) return " Was there a refund?";
      if (has(prompt, "Which words")) return "cash came back";
      return " It was repaid.\nNo: It was kept.";
    };
    set_odds([](auto& subject) {
      if (has(subject, "cash came back")) return GetParam() + (has(subject, "morning") ? 0.3 : 4);
      return GetParam() + (has(subject, "repaid") ? 4 : -3);
    });
  }
};

INSTANTIATE_TEST_SUITE_P(Biased, Verdicts, testing::Values(-6.0, 0.0, 6.0));

TEST_P(Verdicts, AreRightWhenNoRowOrEveryRowMatches) {
  for (const auto& reading : read(refund, {"Lost.", "Late.", filler(20)}))
    EXPECT_LT(reading.probability, 0.5);
  for (const auto& reading : read(refund, {"We repaid it.", "All repaid.", filler(20) + "repaid"}))
    EXPECT_GT(reading.probability, 0.5);
  EXPECT_EQ(prompts_with("Text: It was kept."), 1);
}

TEST_P(Verdicts, DoubtfulLongTextsAreDecidedByTheirKeySentences) {
  const auto readings = read(refund, {filler(10) + "As a refund, the cash came back. " + filler(10),
                                      filler(21), filler(9) + "The cash came back. " + filler(9)});
  EXPECT_GT(readings[0].probability, 0.75);
  EXPECT_LT(readings[1].probability, 0.25);
  EXPECT_LT(readings[2].probability, 0.25);
}

TEST_P(Verdicts, ALongTextIsQuotedByTheSentenceThatTheModelPointsTo) {
  const auto text = filler(10) + "Then the cash came back. " + filler(10) + "All repaid.";
  set_odds([](auto& subject) {
    return GetParam() + (has(subject, "repaid") || has(subject, "cash came back") ? 4 : -3);
  });
  EXPECT_GT(read_one(refund, text).probability, 0.75);
  EXPECT_EQ(reader->quote(refund, Texts{text, " Short. Text. "}, control),
            (Texts{"Then the cash came back.", "Short. Text."}));
}

TEST_P(Verdicts, AClaimIsAskedAsAQuestion) {
  EXPECT_GT(read_one({ReadKind::filter, "mentions a refund"}, "All repaid.").probability, 0.5);
  EXPECT_EQ(prompts_with("All repaid.\nQ: Was there a refund?"), 1);
}

TEST_P(Verdicts, FailWhenTheAnchorsDo) {
  model.fault = [](auto& prompt) { return has(prompt, "Text: It was kept.") ? "timed out" : ""; };
  EXPECT_EQ(read_one(refund, "Lost.").error, "timed out");
}

using Endpoints = ReaderTest;

TEST_F(Endpoints, WithoutLogProbabilitiesGiveVerdictsOrFailures) {
  model.likelihoods = false;
  model.logprob = [](auto& prompt, auto& reply) {
    const bool said = !has(prompt, "Gibberish") && (reply == " Yes") == has(prompt, "repaid");
    return said ? 0 : -std::numeric_limits<double>::infinity();
  };
  const auto readings = read(refund, {"All repaid.", "Lost.", "Gibberish"});
  EXPECT_EQ(readings[0].probability, 1);
  EXPECT_EQ(readings[1].probability, 0);
  EXPECT_NE(readings[2].error, "");
  EXPECT_THAT(model.prompts.back(), testing::EndsWith("Was there a refund?\n### assistant\nA:"));
}

TEST_F(Endpoints, ClassifyByTheReply) {
  model.likelihoods = false;
  model.reply = [](auto& prompt) { return has(prompt, "Later.") ? "Not urgent.\"" : "banana"; };
  const auto readings = read({ReadKind::classify, "", {"urgent", "not urgent"}}, {"Later.", "Eh?"});
  EXPECT_EQ(readings[0].text, "not urgent");
  EXPECT_NE(readings[1].error, "");
}

using Labels = ReaderTest;

TEST_F(Labels, OneThatBeginsAnotherIsScoredWithItsEnd) {
  model.logprob = [](auto&, auto& label) {
    return label == "bill" ? -0.1 : label == "billing error" ? -0.2 : -4.0;
  };
  EXPECT_EQ(read_one({ReadKind::classify, "", {"bill", "billing error"}}, "Charged twice.").text,
            "billing error");
}

TEST_F(Labels, TheModelsLeaningIsDiscountedButACatchAllStillWinsForAVagueText) {
  model.logprob = [](auto& prompt, auto& label) {
    return label == "other" ? -0.5 : has(subject_of(prompt), "invoice") ? -2.0 : -6.0;
  };
  const ReadTask task{ReadKind::classify, "", {"other", "billing"}};
  EXPECT_EQ(read_one(task, "The invoice came.").text, "billing");
  EXPECT_EQ(read_one(task, "Hello.").text, "other");
  EXPECT_EQ(prompts_with("Text: N/A"), 1);
}

class Spans : public ReaderTest {
 protected:
  Reading answered(ReadKind kind, const std::string& text, const std::string& reply) {
    model.reply = [=](auto&) { return reply; };
    return read_one({kind, "How much?"}, text);
  }
};

TEST_F(Spans, AreSpeltAsInTheText) {
  EXPECT_EQ(answered(ReadKind::extract, "Ask ZOË first.", " \"Zoe\"").text, "ZOË");
  EXPECT_EQ(answered(ReadKind::extract, "Come at 11:15.", "11:15 AM").text, "11:15");
  EXPECT_FALSE(answered(ReadKind::extract, "Ask the porter.", "Jennifer").text);
  EXPECT_FALSE(answered(ReadKind::extract, "It is not ready.", " Not stated").text);
}

TEST_F(Spans, NumbersAreReadWholeFromTheText) {
  EXPECT_EQ(answered(ReadKind::number, "It cost $1.2 million.", "1.2").number, 1.2e6);
  EXPECT_EQ(answered(ReadKind::number, "It moved -3.5% today.", "3.5").number, -3.5);
  EXPECT_EQ(answered(ReadKind::number, "We are seven.", "7").text, "seven");
  EXPECT_FALSE(answered(ReadKind::number, "We are eight.", "7").number);
}

TEST_F(Spans, ASilentTextGivesNothingEvenIfTheModelWouldCopy) {
  model.reply = [](auto& prompt) { return has(prompt, "Make up") ? "It costs 5." : "Friday"; };
  set_odds([](auto& subject) { return has(subject, "costs") ? 9 : 2; });
  EXPECT_FALSE(read_one({ReadKind::extract, "How much?"}, "It left on Friday.").text);
}

TEST_F(Spans, ADoubtfulOneIsSoughtAgainInSentencesAndQuoted) {
  const auto text = filler(9) + "Bus 12 was late. " + filler(9) + "The fare costs 3 euros.";
  model.reply = [](auto& prompt) {
    if (has(prompt, "Make up")) return "It costs 5.";
    return has(subject_of(prompt), "Bus 12") ? "12" : "3";
  };
  set_odds([](auto& subject) {
    return has(subject, "morning") ? 1.5 : has(subject, "costs") ? 6 : -4;
  });
  const ReadTask fare{ReadKind::number, "What is the fare?"};
  EXPECT_EQ(read_one(fare, text).number, 3);
  EXPECT_EQ(reader->quote(fare, Texts{text}, control)[0], "The fare costs 3 euros.");
}

RC_GTEST_PROP(AnySpan, IsASubstring, (const std::string& text, const std::string& noise)) {
  ScriptedModel model;
  model.reply = [&](auto&) { return text.substr(text.size() / 2) + noise.substr(0, 3); };
  Control control;
  const ReadTask task{*rc::gen::element(ReadKind::extract, ReadKind::number), "What?"};
  const auto reader = make_model_reader(model, {});
  RC_ASSERT(has(text, reader->read(task, Texts{text}, control)[0].text.value_or("")));
  RC_ASSERT(has(text, reader->quote(task, Texts{text}, control)[0]));
}

}  // namespace
}  // namespace rowsight

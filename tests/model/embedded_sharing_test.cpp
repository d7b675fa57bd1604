// However work is shared, batched, stored or drafted, the numbers are those of one plain request.

#include "embedded_fixture.h"

namespace rowsight::embedded {
namespace {

class Sharing : public testing::WithParamInterface<std::string>, public TinyModelTest {
 protected:
  Sharing() : TinyModelTest(GetParam()) {}
  std::shared_ptr<Model> model = open();
};

INSTANTIATE_TEST_SUITE_P(Embedded, Sharing, testing::Values("llama", "gemma3", "lfm2", "mamba"),
                         [](const auto& test) { return test.param; });

TEST_P(Sharing, TheTinyModelNoticesEarlyTokens) {
  Oracle oracle(file);
  const auto rest = letters(20);
  const auto reply = letters(6);
  EXPECT_GT(std::abs(oracle.read(ask(std::string(20, 'a') + rest), reply).logprob -
                     oracle.read(ask(std::string(20, 'b') + rest), reply).logprob),
            3 * rounding);
}

TEST_P(Sharing, ManyRowsPayOnceForTheirPrefixInThisCallAndTheNext) {
  const auto prefix = letters(300);
  const auto rows = [&](int count) {
    std::vector<ScoreRequest> requests;
    while (count-- > 0) requests.push_back({ask(prefix + letters(10)), {"a", "b"}});
    return requests;
  };
  constexpr int row_tokens = 10 + 15;
  EXPECT_LE(score_and_check(*model, rows(40)), 310 + 40 * row_tokens);
  score_and_check(*model, {{ask(letters(200)), {"a"}}});
  EXPECT_LE(score_and_check(*model, rows(3)), 3 * row_tokens);
}

TEST_P(Sharing, ContinuationsPayOnceForTheirBeginnings) {
  const auto trunk = letters(30);
  const auto alone = score_and_check(*open(), {{ask("Which?"), {"a", "b", "c"}}});
  const auto tokens = score_and_check(
      *model, {{ask("Which?"), {trunk + "abc", trunk + "abd", trunk + "ef", trunk, "g", ""}}});
  EXPECT_EQ(tokens - alone, 30 + 2 + 1);
}

TEST_P(Sharing, MoreContinuationsThanSequencesOrCellsTakeTurns) {
  ScoreRequest request{ask("Which?")};
  for (int i = 0; i < 200; ++i) request.continuations.push_back(letters(4, 4) + letters(8));
  score_and_check(*model, {request});
}

TEST_P(Sharing, ABeamKeepsTheBestExactAndBoundsTheRest) {
  ScoreRequest request{.prompt = ask("Which?"), .beam = 4};
  for (int i = 0; i < 100; ++i) request.continuations.push_back(letters(2 + random() % 12, 6));
  const auto scores = model->score({&request, 1}, control).front();
  const double best = std::ranges::max(scores.logprobs);
  Oracle oracle(file);
  int dropped = 0;
  for (std::size_t i = 0; i < request.continuations.size(); ++i) {
    const double exact = oracle.read(request.prompt, request.continuations[i]).logprob;
    EXPECT_GE(scores.logprobs[i], exact - rounding);
    if (scores.logprobs[i] < exact + rounding) continue;
    EXPECT_LT(scores.logprobs[i], best - request.beam);
    ++dropped;
  }
  EXPECT_GT(dropped, 50);
}

TEST_P(Sharing, RowsAreRestoredForNewQuestionsInANewProcess) {
  std::vector<std::string> rows;
  while (rows.size() < 12) rows.push_back(letters(400));
  const auto questions = [&](const std::vector<std::string>& texts) {
    std::vector<ScoreRequest> requests;
    for (const auto& question : texts)
      for (const auto& row : rows) requests.push_back({ask(row, question), {"a", "bc"}});
    return requests;
  };
  EXPECT_LT(score_and_check(*model, questions({"One?", "Two?"})), 12 * (400 + 2 * 25));
  EXPECT_LT(score_and_check(*open(), questions({"Three?"})), 12 * 25);
}

TEST_P(Sharing, AMarkInTheReplyKeepsTheMarkupBeforeIt) {
  const auto row = letters(100);
  const auto request = [&](const std::string& question) {
    return ScoreRequest{{{{"user", row, {row.size() + 2}}}, "Q:" + question}, {"a"}};
  };
  score_and_check(*model, {request("one")});
  EXPECT_EQ(score_and_check(*open(), {request("two")}), 3);
}

TEST_P(Sharing, PromptsMarkedAtTheirEndAreContinuedByTheNextCall) {
  std::vector<ScoreRequest> requests;
  while (requests.size() < 6)
    requests.push_back({{{{"user", "Row", {3 + 30}}}, letters(30)}, {"a"}});
  score_and_check(*model, requests);
  for (auto& request : requests) request.prompt.reply_start += "b";
  for (auto& request : requests) request.prompt.messages.front().keep.clear();
  const auto tokens = score_and_check(*model, requests);
  if (GetParam() == "llama") {
    EXPECT_EQ(tokens, 6);
  }
}

TEST_P(Sharing, RandomCallsAgreeWithPlainRequests) {
  std::vector<std::string> pieces{""};
  while (pieces.size() < 6) pieces.push_back(letters(1 + random() % 90));
  const auto piece = [&] { return pieces[random() % pieces.size()]; };
  for (int call = 0; call < 12; ++call) {
    std::vector<ScoreRequest> requests(1 + random() % 12);
    for (auto& request : requests) {
      Message message{"user"};
      for (int part = 0; part < 3; ++part) {
        message.text += piece();
        if (random() % 3 == 0) message.keep.push_back(message.text.size());
      }
      if (random() % 2 == 0) message.keep.push_back(message.text.size() + random() % 3);
      request = {{{message}, letters(random() % 3, 2)}, {letters(1), letters(1 + random() % 4, 2)}};
    }
    if (call % 5 == 4) model = open();
    score_and_check(*model, requests);
  }
}

TEST_P(Sharing, RepliesWrittenTogetherAreEachTheLikeliest) {
  std::vector<GenerateRequest> requests(20);
  for (int i = 0; i < 20; ++i)
    requests[i] = {.prompt = ask("Say", letters(i % 7)), .max_tokens = 1 + i};
  const auto replies = model->generate(requests, control);
  Oracle oracle(file);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const auto expected = oracle.read(requests[i].prompt, replies[i].text);
    EXPECT_EQ(replies[i].text.size(), i + 1);
    EXPECT_TRUE(replies[i].truncated);
    EXPECT_LT(expected.regret, rounding);
    EXPECT_NEAR(replies[i].logprob, expected.logprob, rounding);
  }
}

TEST_P(Sharing, DraftsRightOrWrongChangeNothing) {
  const GenerateRequest plain{.prompt = ask("Say it."), .max_tokens = 40};
  const auto text = model->generate({&plain, 1}, control).front().text;
  std::vector<GenerateRequest> requests(3, plain);
  requests[0].draft_source = text;
  requests[1].draft_source = text.substr(0, 9) + "zz" + text.substr(12);
  requests[2].draft_source = letters(300);
  Oracle oracle(file);
  for (const auto& reply : model->generate(requests, control)) {
    const auto expected = oracle.read(plain.prompt, reply.text);
    EXPECT_EQ(reply.tokens.generated, 40);
    EXPECT_LT(expected.regret, rounding);
    EXPECT_NEAR(reply.logprob, expected.logprob, rounding);
  }
}

}  // namespace
}  // namespace rowsight::embedded

#include "rowsight/review.h"

#include <fmt/format.h>

#include <fstream>
#include <thread>

#include "eval/dataset.h"
#include "eval/fixtures.h"
#include "eval/json.h"

namespace rowsight {
namespace {

using nlohmann::json;

class Reviewing : public InFolder {
 protected:
  Reviewing() {
    put("a.csv", "n\n7\n");
    std::string lines;
    for (int i = 1; i <= 20; ++i)
      lines += fmt::format(
          R"({{"id": "q{}", "table": "a.csv", "question": "n?", "expect": [[7]], "sql": "FROM t"}})"
          "\n",
          i);
    put("questions.jsonl", lines);
  }

  void decide(int number, const char* reviewer, const char* verdict, json more = json::object()) {
    more.update({{"id", fmt::format("q{}", number)}, {"reviewer", reviewer}, {"verdict", verdict}});
    Review(engine, at("")).decide(more.dump());
  }

  json overview(const char* reviewer = "a") {
    return json::parse(Review(engine, at("")).overview(reviewer));
  }
  std::string state(int number, const char* reviewer = "a") {
    return overview(reviewer)["questions"][number - 1]["state"];
  }

  Engine engine{{.cache_dir = at("cache"), .data_dir = at("data")}};
};

TEST_F(Reviewing, FlagsAndDisputesWaitForAMajority) {
  decide(1, "a", "accept", {{"flagged", true}});
  EXPECT_EQ(state(1), "flagged");
  decide(1, "b", "correct", {{"expect", {{8}}}});
  EXPECT_EQ(state(1), "disputed");
  EXPECT_THAT([&] { return Review(engine, at("")).export_accepted(); }, Refuses("No question"));
  decide(1, "c", "correct", {{"expect", {{8}}}, {"question", "n?"}});
  EXPECT_EQ(state(1), "corrected");
  decide(1, "c", "accept");
  EXPECT_EQ(state(1), "accepted");
}

TEST_F(Reviewing, ASecondReviewerJudgesBlind) {
  decide(1, "a", "discard");
  EXPECT_EQ(state(1, "b"), "reviewed");
  const auto others = [&] {
    return json::parse(Review(engine, at("")).question("q1", "b"))["others"].size();
  };
  EXPECT_EQ(others(), 0);
  decide(1, "b", "accept");
  EXPECT_EQ(others(), 1);
}

TEST_F(Reviewing, AgreementIsThatOfFirstDecisions) {
  // Both accept 4 and both discard 3; "a" alone accepts 2, and "b" alone 1.
  for (int i = 1; i <= 10; ++i) {
    decide(i, "a", i <= 6 ? "accept" : "discard");
    decide(i, "b", i <= 4 || i == 7 ? "accept" : "discard");
  }
  decide(5, "b", "accept");
  const auto agreement = overview()["figures"]["Agreement"][0];
  EXPECT_EQ(agreement["agreement (%)"], 70);
  EXPECT_EQ(agreement["Cohen's kappa"], 0.4);
}

TEST_F(Reviewing, TwoAtOnceAndATornLineLoseNothing) {
  decide(1, "a", "discard");
  std::ofstream(at("reviews.jsonl"), std::ios::app) << R"({"changes": {}, "id": "q2", "rev)";
  {
    std::vector<std::jthread> reviewers;
    for (const auto* name : {"a", "b"})
      reviewers.emplace_back([this, name] {
        for (int i = 1; i <= 20; ++i) decide(i, name, "accept");
      });
  }
  const auto questions = overview()["questions"];
  for (const auto& question : questions) EXPECT_EQ(question["reviews"], 2);
}

TEST_F(Reviewing, BadDecisionsAreRefused) {
  EXPECT_THAT([&] { decide(21, "a", "accept"); }, Refuses("no question 'q21'"));
  EXPECT_THAT([&] { decide(1, " ", "accept"); }, Refuses("name is missing"));
  EXPECT_THAT([&] { decide(1, "a", "correct"); }, Refuses("Nothing is changed"));
  EXPECT_THAT([&] { decide(1, "a", "correct", {{"expect", {{1}, {1, 2}}}}); },
              Refuses("equally many"));
  EXPECT_THAT([&] { decide(1, "a", "accept", {{"ratings", {{"clarity", 6}}}}); },
              Refuses("1 to 5"));
  EXPECT_EQ(state(1), "open");
}

TEST_F(Reviewing, Version1ExportsWhatEvalReads) {
  put("reviews.jsonl", read_file(source_dir / "tests/authoring/reviews-v1.jsonl"));
  decide(3, "a", "discard");
  decide(4, "a", "correct", {{"answerable", false}});
  EXPECT_THAT(Review(engine, at("")).export_accepted().text, testing::HasSubstr("clarity"));
  const auto items = load_dataset(at("accepted.jsonl"), control).items;
  ASSERT_EQ(items.size(), 3);
  EXPECT_EQ(gold_text(items[1].gold), "8");
  EXPECT_FALSE(items[2].gold.answerable);
  read_json_lines(at("accepted.jsonl"), [](const json& line, std::size_t number) {
    EXPECT_EQ(line.contains("sql"), number == 1);
  });
}

}  // namespace
}  // namespace rowsight

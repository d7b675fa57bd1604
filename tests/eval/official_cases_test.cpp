// Outputs of the official scorers, which ours must repeat.
#include "eval/fixtures.h"
#include "eval/json.h"
#include "eval/scorers/scorers.h"

namespace rowsight {
namespace {

using nlohmann::json;

class OfficialCases : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(shared_data / "metrics")) GTEST_SKIP();
  }

  static void each(const std::string& name, const std::function<void(const json&)>& check) {
    int cases = 0;
    read_json_lines(shared_data / "metrics" / name, [&](const json& line, std::size_t) {
      SCOPED_TRACE(line.dump());
      check(line);
      ++cases;
    });
    EXPECT_GT(cases, 100);
  }
};

std::vector<Texts> matrix(const json& value) {
  std::vector<Texts> rows;
  for (const auto& row : value) {
    auto& cells = rows.emplace_back();
    for (const auto& cell : row) cells.push_back(text_from(cell));
  }
  return rows;
}

TEST_F(OfficialCases, WikiTq) {
  each("wikitq_denotation.jsonl", [](const json& line) {
    EXPECT_EQ(wikitq_match(line["prediction"], line["gold"], line["gold_canon"]),
              line["expected"].get<bool>());
  });
}

TEST_F(OfficialCases, HiTab) {
  each("hitab_match.jsonl", [](const json& line) {
    EXPECT_EQ(hitab_match(matrix(line["prediction"]), matrix(line["gold"])),
              line["expected"].get<bool>());
  });
}

void expect_matches(const std::string& predicted, const std::string& gold, const json& expected) {
  EXPECT_NEAR(100 * tablebench_match(predicted, gold), expected["EM"], 0.01);
  for (const int tolerance : {2, 5, 10})
    EXPECT_NEAR(100 * tablebench_match(predicted, gold, tolerance),
                expected["EM_with_error_" + std::to_string(tolerance)], 0.01);
}

TEST_F(OfficialCases, TableBench) {
  each("tablebench_qa.jsonl", [](const json& line) {
    const std::string predicted = line["prediction"];
    const std::string gold = line["gold"];
    expect_matches(predicted, gold, line["without_normalization"]);
    const auto given = tablebench_normalize(predicted);
    const auto wanted = tablebench_normalize(gold);
    expect_matches(given, wanted, line["expected"]);
    EXPECT_NEAR(100 * rouge_l(given, wanted, Stemming::off), line["expected"]["ROUGE-L"], 0.01);
  });
}

TEST_F(OfficialCases, Bleu) {
  each("sentence_bleu.jsonl", [](const json& line) {
    EXPECT_NEAR(100 * sentence_bleu(text_from(line["prediction"]), text_from(line["gold"])),
                line["expected"], 1e-6);
  });
}

}  // namespace
}  // namespace rowsight

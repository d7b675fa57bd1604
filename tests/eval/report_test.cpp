#include <cmath>

#include "eval/fixtures.h"
#include "eval/report/figures.h"
#include "rowsight/eval.h"
#include "util/text.h"

namespace rowsight {
namespace {

using testing::HasSubstr;
using testing::Not;

std::vector<Observation> outcomes(int right, int count, int cluster_size) {
  std::vector<Observation> scores;
  scores.reserve(count);
  for (int i = 0; i < count; ++i)
    scores.push_back({i < right ? 1.0 : 0.0, std::to_string(i / cluster_size)});
  return scores;
}

TEST(Intervals, AreWilsonsWithoutClusters) {
  for (const int cluster_size : {1, 100}) {
    const auto [mean, low, high] = estimate_share(outcomes(40, 100, cluster_size));
    EXPECT_DOUBLE_EQ(mean, 0.4);
    EXPECT_NEAR(low, 0.3094, 1e-4);
    EXPECT_NEAR(high, 0.4980, 1e-4);
  }
  EXPECT_NEAR(estimate_share(outcomes(0, 10, 1)).high, 0.2775, 1e-4);
}

TEST(Intervals, WidenWhenATablesQuestionsAgree) {
  EXPECT_NEAR(estimate_share(outcomes(40, 100, 10)).low, estimate_share(outcomes(4, 10, 1)).low,
              0.02);
  EXPECT_LT(estimate_difference(outcomes(40, 100, 10)).low, 0.1);
  EXPECT_NEAR(estimate_difference(outcomes(40, 100, 1)).low, 0.302, 1e-3);
  EXPECT_NEAR(estimate_difference(outcomes(0, 10, 1)).high, 0.196, 1e-3);
}

/// Every later release must read this log, so it is never regenerated.
const auto stored_log = source_dir / "tests/eval/run-v1.jsonl";

class Reports : public InFolder {
 protected:
  std::vector<NamedLog> logs = {{"first", read_run_log(stored_log)}};
  Comparison comparison = compare(logs).at(0);
  const Results& ours = comparison.systems.at(0).attempts;
  const Results& baseline = comparison.systems.at(1).attempts;
};

TEST_F(Reports, CountAStoredLogAsByHand) {
  EXPECT_DOUBLE_EQ(accuracy(ours).mean, 5.0 / 6);
  const auto honest = honesty(ours);
  EXPECT_DOUBLE_EQ(honest.precision, 2.0 / 3);
  EXPECT_DOUBLE_EQ(honest.coverage, 0.75);
  EXPECT_DOUBLE_EQ(honest.declined_as_unanswerable, 0.5);
  EXPECT_DOUBLE_EQ(honest.declined, 1);
  EXPECT_DOUBLE_EQ(cost(ours).median_seconds, 3.5);
  EXPECT_EQ(honesty(baseline).errors, 1);
  EXPECT_EQ(honesty(baseline).declined, 0);
  EXPECT_TRUE(std::isnan(text_scores(ours).judge_passes));

  const auto paired = paired_difference(ours, baseline);
  EXPECT_DOUBLE_EQ(paired.difference.mean, 0.5);
  EXPECT_EQ(std::pair(paired.only_first, paired.only_second), std::pair(4, 1));
  EXPECT_EQ(constant_guess(comparison).reply, "2");
  EXPECT_DOUBLE_EQ(constant_guess(comparison).accuracy, 2.0 / 6);
}

TEST_F(Reports, TheCurveKeepsTiesTogetherAndFaultsAGuessAtTheUnanswerable) {
  std::vector<std::pair<double, double>> points;
  for (const auto& point : precision_coverage(ours))
    points.emplace_back(point.coverage, point.precision);
  EXPECT_THAT(points, testing::ElementsAre(std::pair(2.0 / 6, 1.0), std::pair(0.5, 2.0 / 3),
                                           std::pair(4.0 / 6, 0.75), std::pair(5.0 / 6, 0.6)));
}

TEST_F(Reports, PoolDisjointLogsAndTellOthersApart) {
  logs.push_back({"second", logs[0].log});
  EXPECT_EQ(compare(logs).at(0).systems.at(2).name, "auto (second)");
  for (auto& attempt : logs[1].log.attempts) attempt.item.id += "b";
  EXPECT_EQ(compare(logs).at(0).systems.at(0).attempts.size(), 12);
  logs[1].log.header.settings["model"] = "larger";
  EXPECT_EQ(compare(logs).at(0).systems.at(2).name, "auto (larger)");
}

TEST_F(Reports, HaveEverySectionAndKeepTextAsText) {
  const auto report = make_report({stored_log});
  for (const auto* part : {"83.3%", "Paired differences", "constant guess", "By kind of question",
                           "2k to 4k", "By answerability", "Surest half", "Failures", "Test CPU"}) {
    EXPECT_THAT(report.markdown, HasSubstr(part));
    EXPECT_THAT(report.html, HasSubstr(part));
  }
  EXPECT_THAT(report.html,
              AllOf(HasSubstr("<svg"), Not(HasSubstr("<b>")), HasSubstr("&#60;b&#62;")));
  EXPECT_THAT(report.markdown, AllOf(HasSubstr(R"(\<b\>Tern\</b\> \| x)"), HasSubstr("````\n```")));
}

TEST_F(Reports, RescoreAndSayWhatIsUnfinished) {
  const auto whole = read_file(stored_log);
  const auto altered = put("altered", replace_all(whole, R"("score":0.0)", R"("score":1.0)"));
  ASSERT_NE(read_file(altered), whole);
  EXPECT_EQ(make_report({altered}).headline, make_report({stored_log}).headline);
  const auto cut = put("cut", whole.substr(0, whole.size() - 5));
  EXPECT_THAT(make_report({cut}).headline, HasSubstr("holds 11 of 12 answers"));
  const auto newer = put("newer", replace_all(whole, R"("version":1)", R"("version":2)"));
  EXPECT_THAT([&] { make_report({newer}); }, Refuses("later release"));
}

}  // namespace
}  // namespace rowsight

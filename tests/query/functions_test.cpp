#include "query/fixture.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Functions : public testing::Test, public Bench {
 public:
  Functions() : Bench(notes_and_shops(10)) {}

  std::string notice(const std::string& sql) { return run(sql).notices.at(0); }
};

TEST_F(Functions, EachGivesItsType) {
  const auto* sql =
      "SELECT ai_filter(body, 'red'), ai_extract(body, 'red'), ai_number(body, 'note'), "
      "ai_classify(body, ['big', 'other']), ai_score(body, 'big') FROM t WHERE id >= 9";
  EXPECT_EQ(text(sql), "false,NULL,9,other,0.2 true,big,10,big,0.9");
  std::vector<std::string> types;
  for (const auto& column : run(sql).result.columns) types.push_back(column.type);
  EXPECT_THAT(types, ElementsAre("BOOLEAN", "VARCHAR", "DOUBLE", "VARCHAR", "DOUBLE"));
}

TEST_F(Functions, RewritingLeavesNamesAndNumbersAlone) {
  const auto result =
      run("SELECT id, id, id > 1 AND ai_filter(body, 'red'), 1e-1 + 2e-1 FROM t LIMIT 1").result;
  EXPECT_EQ(result.columns[1].name, "id");
  EXPECT_EQ(result.columns[2].name, "((id > 1) AND ai_filter(body, 'red'))");
  EXPECT_EQ(result.rows[0][3], Value(0.1 + 0.2));
}

TEST_F(Functions, NullGivesNullWithoutReading) {
  EXPECT_EQ(text("SELECT ai_filter(NULL, 'red'), ai_number('a', NULL), ai_summarize(NULL, 'x')"),
            "NULL,NULL,NULL");
  EXPECT_TRUE(reader.texts_read.empty());
}

TEST_F(Functions, TakeAnyTypeAndComputedQuestions) {
  EXPECT_EQ(text("SELECT id FROM t WHERE ai_filter(id, 7)"), "7");
  EXPECT_EQ(text("SELECT id FROM t WHERE ai_filter(body, shop) AND id > 7"), "8 9");
  EXPECT_EQ(text("SELECT id FROM t WHERE ai_filter(t, '''shop'':') LIMIT 1"), "1");
  EXPECT_THAT(reader.texts_read["'shop':"], testing::Each(testing::Not(HasSubstr("rowsight"))));
}

TEST_F(Functions, SeeOneTimeThroughoutAQuery) {
  EXPECT_EQ(
      run("FROM t WHERE ai_filter(body, 'Due after ' || now() || current_timestamp)").rows_read,
      10);
}

TEST_F(Functions, TakeColumnsOfAnyName) {
  EXPECT_EQ(
      text("SELECT ai_extract(b, a), ai_extract(a.b, a.a) FROM (SELECT 'x' AS a, 'x y' AS b) a"),
      "y,y");
}

TEST_F(Functions, NestWithoutReadingAPlaceholder) {
  EXPECT_EQ(
      text("SELECT count_if(ai_filter(coalesce(ai_extract(body, 'note'), 'none'), '4')) FROM t"),
      "1");
  EXPECT_THAT(reader.texts_read["4"], testing::Not(testing::Contains("none")));
}

TEST_F(Functions, APendingReadingCausesNoError) {
  EXPECT_EQ(text("SELECT sum(coalesce(ai_extract(body, 'note'), 'none')::INT) FROM t"), "55");
  EXPECT_THAT(error("SELECT ai_extract(body, 'red')::INT FROM t"), HasSubstr("'big'"));
}

TEST_F(Functions, SummariesAreAggregatesWithAFixedOrder) {
  EXPECT_EQ(text("SELECT ai_summarize(id, 'all') FROM (FROM t ORDER BY id DESC) WHERE id < 4"),
            "all: 1|2|3");
  EXPECT_EQ(text("SELECT ai_summarize(id, 'all' ORDER BY id DESC) FILTER (id < 3) FROM t"),
            "all: 2|1");
  EXPECT_EQ(text("SELECT ai_summarize(DISTINCT city, 'all') FROM shops"), "all: Lima|Oslo");
  EXPECT_EQ(text("SELECT ai_summarize(id, year) FROM t WHERE ai_filter(body, 'big') GROUP BY year "
                 "ORDER BY 1"),
            "2021: 10 2022: 5");
  EXPECT_EQ(text("SELECT ai_summarize(id, 'w') OVER () FROM t WHERE id < 3"), "w: 1|2 w: 1|2");
  EXPECT_EQ(text("SELECT ai_extract(ai_summarize(id, 'all'), 'all:') FROM t WHERE id < 3"), "1|2");
  EXPECT_EQ(run("SELECT ai_summarize(body, 'x') FROM t").result.columns[0].name,
            "ai_summarize(body, 'x')");
}

TEST_F(Functions, ReportHowSureTheReadingsAre) {
  EXPECT_THAT(run("FROM t WHERE id < 3 AND ai_filter(body, 'red')").certainties,
              testing::UnorderedElementsAre(0.8, 0.9));
}

TEST_F(Functions, ShowSeveralQuestionsAsOneJob) {
  std::vector<std::string> shown;
  control.on_progress = [&](const Progress& now) {
    shown.push_back(fmt::format("{}/{}", now.done, now.total));
  };
  run("FROM t WHERE id < 4 AND ai_filter(body, shop)");
  EXPECT_THAT(shown, ElementsAre("0/3", "1/3", "2/3"));
}

class Failures : public Functions {
 public:
  Failures() {
    reader.fails = [](const std::string& text) { return text == "note 3" || text == "note 4 red"; };
  }
};

TEST_F(Failures, AreNullAndCounted) {
  const auto* sql = "SELECT ai_filter(body, 'red') FROM t WHERE id BETWEEN 2 AND 5";
  EXPECT_EQ(text(sql), "true NULL NULL false");
  EXPECT_EQ(run(sql).failed_readings, 2);
}

TEST_F(Failures, GiveBoundsOnACount) {
  EXPECT_EQ(
      notice("SELECT count(*) FROM t WHERE ai_filter(body, 'red')"),
      "2 of 10 readings are unknown and count as NULL (too long). The count is between 4 and 6.");
  EXPECT_THAT(notice("SELECT count(*) FROM t WHERE NOT ai_filter(body, 'red')"),
              HasSubstr("between 4 and 6"));
  EXPECT_THAT(notice("SELECT count(*) FROM t WHERE ai_filter(body, 'red') = (id % 2 = 0)"),
              HasSubstr("between 8 and 10"));
  EXPECT_THAT(notice("SELECT count(*) FROM t WHERE ai_number(body, 'note') < 6 AND id <> 3"),
              HasSubstr("between 3 and 4"));
  EXPECT_THAT(
      notice("SELECT count(*) FROM t WHERE ai_filter(body, 'red') AND ai_filter(body, 'note')"),
      HasSubstr("between 4 and 6"));
}

TEST_F(Failures, GiveBothOutcomesOfOtherResults) {
  EXPECT_THAT(notice("SELECT sum(id) FROM t WHERE ai_filter(body, 'red')"),
              HasSubstr("is 26 if all the unknown verdicts are false, and 33 if all are true"));
  EXPECT_THAT(notice("SELECT id FROM t WHERE ai_filter(body, 'red') LIMIT 2"),
              HasSubstr("is 2, 6 if all the unknown verdicts are false, and 2, 3 if all are true"));
  EXPECT_THAT(notice("SELECT sum(ai_number(body, 'note')) FROM t"), HasSubstr("No bounds"));
}

TEST_F(Failures, ThatBreakTheQueryLeaveItUnsureNotWrong) {
  const auto outcome = run("SELECT coalesce(ai_extract(body, 'note'), 'none')::INT AS n FROM t");
  EXPECT_EQ(outcome.failed_readings, 2);
  EXPECT_TRUE(outcome.result.rows.empty());
}

TEST_F(Failures, IncludeSummaries) {
  EXPECT_EQ(text("SELECT ai_summarize(body, 'x') FROM t"), "NULL");
  EXPECT_THAT(notice("SELECT ai_summarize(body, 'x') FROM t"), HasSubstr("no summary"));
}

}  // namespace
}  // namespace rowsight

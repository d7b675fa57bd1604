#include "query/fixture.h"

namespace rowsight {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Evidences : public testing::Test, public Bench {
 public:
  Evidences() : Bench(notes_and_shops(10)) {}

  /// The row numbers, with an "s" before those of shops.
  std::string rows(const std::string& sql) {
    std::vector<std::string> all;
    for (const auto& row : run(sql).evidence)
      all.push_back((row.table == "shops" ? "s" : "") + std::to_string(row.row));
    return join(all, " ");
  }

  void expect_rows(const std::map<std::string, std::string>& cases) {
    for (const auto& [sql, expected] : cases) EXPECT_EQ(rows(sql), expected) << sql;
  }

  std::string first_quote(const std::string& sql) {
    const auto first = run(sql).evidence.at(0);
    return first.column + ": " + first.quote;
  }
};

TEST_F(Evidences, AreTheRowsThatPassTheFilters) {
  expect_rows({{"SELECT count(*) FROM t WHERE year = 2020", "3 6 9"},
               {"SELECT * FROM t WHERE ai_filter(body, 'big')", "5 10"},
               {"SELECT #1 FROM t WHERE #3 = 2020", "3 6 9"},
               {"SELECT DISTINCT year FROM t WHERE id < 3 ORDER BY 1", "1 2"},
               {"SELECT id FROM numbered.t WHERE _row = 4", "4"},
               {"SELECT count(*) FROM t WHERE year = 1900", ""},
               {"SELECT 1", ""}});
}

TEST_F(Evidences, AreTheWinners) {
  expect_rows({{"SELECT body FROM t ORDER BY id DESC LIMIT 2", "10 9"},
               {"SELECT body FROM t ORDER BY id LIMIT 1 OFFSET 1", "2"},
               {"SELECT max(year) FROM t", "2 5 8"},
               {"SELECT max(id) - min(id) FROM t WHERE year = 2020", "3 9"},
               {"SELECT arg_min(body, id) FROM t", "1"},
               {"SELECT id FROM t WHERE shop = (SELECT max(shop) FROM t)", "9"},
               {"SELECT year FROM t GROUP BY year ORDER BY count(*) DESC LIMIT 1", "1 4 7 10"},
               {"SELECT year, count(*) FROM t GROUP BY ALL HAVING count(*) > 3", "1 4 7 10"},
               {"SELECT DISTINCT year FROM t ORDER BY year LIMIT 1", "3 6 9"},
               {"FROM t QUALIFY row_number() OVER (PARTITION BY year ORDER BY id) = 1 ORDER BY id",
                "1 2 3"}});
}

TEST_F(Evidences, FollowTheRowThatWonATie) {
  for (const auto* sql :
       {"SELECT id FROM t ORDER BY year LIMIT 1", "SELECT * FROM t ORDER BY year DESC LIMIT 1",
        "SELECT id FROM t GROUP BY id ORDER BY count(*) LIMIT 1",
        "SELECT id, count(*) AS n FROM t GROUP BY ALL ORDER BY n LIMIT 1"}) {
    const auto outcome = run(sql);
    ASSERT_EQ(outcome.evidence.size(), 1) << sql;
    EXPECT_EQ(Value(outcome.evidence[0].row), outcome.result.rows[0][0]) << sql;
  }
}

TEST_F(Evidences, AreTheRowsThatAnAggregateCounts) {
  expect_rows({{"SELECT 100.0 * count(*) FILTER (year = 2020) / count(*) FROM t", "3 6 9"},
               {"SELECT sum(CASE WHEN id > 8 THEN 1 ELSE 0 END) FROM t", "9 10"},
               {"SELECT avg(ai_filter(body, 'big')::INT) FROM t", "5 10"},
               {"SELECT count_if(id < 3) FROM t", "1 2"},
               {"SELECT max(ai_number(body, 'note')) FROM t", "10"}});
}

TEST_F(Evidences, PassThroughJoinsAndSubqueries) {
  expect_rows(
      {{"SELECT * FROM t JOIN shops USING (shop) WHERE city = 'Lima'", "3 s4"},
       {"SELECT a.* FROM t a JOIN t b ON b.id = a.id + 1 WHERE a.id < 3 ORDER BY 1", "1 2 3"},
       {"FROM shops s LEFT JOIN t ON t.id = s.shop WHERE t.id IS NULL", "s1"},
       {"WITH n(y, c) AS (SELECT year, count(*) FROM t GROUP BY year) SELECT y FROM n WHERE c = 4",
        "1 4 7 10"},
       {"SELECT max(c) FROM (SELECT count(*) AS c FROM t GROUP BY year)", "1 4 7 10"},
       {"SELECT count(*) FROM (FROM t LIMIT 4) WHERE ai_filter(body, 'red')", "2 4"},
       {"SELECT (SELECT year FROM t WHERE id = 2) - (SELECT year FROM t WHERE id = 7)", "2 7"},
       {"SELECT id FROM t WHERE id = 2 UNION ALL SELECT shop FROM shops WHERE shop = 3", "2 s4"},
       {"FROM shops WHERE shop IN (SELECT shop FROM t WHERE ai_filter(body, 'big'))",
        "5 10 s1 s6"}});
}

TEST_F(Evidences, AreLeftOutWhenTheyCannotBeTold) {
  expect_rows({{"FROM t ORDER BY random() LIMIT 1", ""},
               {"SELECT id FROM t EXCEPT SELECT shop FROM shops", ""}});
  EXPECT_THAT(run("FROM t", {.evidence = false}).evidence, IsEmpty());
}

TEST_F(Evidences, QuoteTheMostTellingColumn) {
  EXPECT_EQ(first_quote("SELECT id FROM t WHERE ai_filter(body, 'big')"), "body: big");
  EXPECT_EQ(first_quote("SELECT year FROM t WHERE id = 1"), "year: 2021");
  EXPECT_EQ(first_quote("SELECT count(*) FROM shops WHERE city = 'Lima'"), "city: Lima");
  EXPECT_EQ(run("FROM t WHERE id = 4").evidence.at(0).source_row, 5);
}

TEST_F(Evidences, NeverQuoteWhatTheCellDoesNotHold) {
  reader.quoter = [](auto&, auto&) { return "invented"; };
  EXPECT_EQ(first_quote("FROM t WHERE ai_filter(body, 'big')"), "body: note 5 big");
  reader.quoter = [](auto&, auto&) -> std::string { throw Error("The model is gone."); };
  EXPECT_EQ(first_quote("FROM t WHERE ai_filter(body, 'big')"), "body: note 5 big");
}

TEST(LongEvidence, QuotesThePartThatMatches) {
  std::string filler;
  for (int i = 0; i < 100; ++i) filler += "été ";
  const auto cell = filler + "Needle " + filler;
  Bench bench({Grid{.name = "long", .header = {"id", "body"}, .rows = {{"1", cell + "."}}}});
  const auto quote =
      bench.run("SELECT count(*) FROM t WHERE body ILIKE '%needle%'").evidence.at(0).quote;
  EXPECT_THAT(quote, testing::HasSubstr("Needle"));
  EXPECT_THAT(cell, testing::HasSubstr(quote));
  EXPECT_LE(quote.size(), 200);
}

TEST(ManyEvidences, AreCutWithANoticeAndNeedNoMoreReading) {
  Bench bench(notes_and_shops(500));
  const auto outcome = bench.run("SELECT count(*) FROM t WHERE ai_filter(body, 'red')");
  EXPECT_EQ(outcome.evidence.size(), 100);
  EXPECT_THAT(outcome.notices,
              ElementsAre("The evidence lists 100 of the 250 rows behind the result."));
  EXPECT_EQ(bench.reader.quotes, 20);
  EXPECT_EQ(bench.reader.texts_read["red"].size(), 500);
}

TEST(ManyEvidences, CountARowOnceHoweverOftenItsTableIsNamed) {
  Bench bench(notes_and_shops(300));
  for (const auto* sql :
       {"FROM t WHERE id <= 150 UNION ALL FROM t WHERE id BETWEEN 101 AND 200",
        "SELECT count(*) FROM t a JOIN t b ON b.id = a.id + 1 WHERE a.id < 200"}) {
    EXPECT_THAT(bench.run(sql).notices, ElementsAre(testing::HasSubstr("100 of the 200 rows")))
        << sql;
  }
  EXPECT_THAT(bench.run("FROM t WHERE id <= 100 UNION ALL FROM t WHERE id <= 2").notices,
              IsEmpty());
}

TEST_F(Evidences, LoaderNoticesFollowTheirTableAndColumn) {
  catalog.tables[0].notices = {{"", "whole"}, {"year", "years"}};
  EXPECT_THAT(run("SELECT count(*) FROM t").notices, ElementsAre("whole"));
  EXPECT_THAT(run("SELECT id FROM notes WHERE YEAR > 0").notices, ElementsAre("whole", "years"));
  EXPECT_THAT(run("SELECT * FROM t").notices, ElementsAre("whole", "years"));
  EXPECT_THAT(run("SELECT * FROM shops").notices, IsEmpty());
}

}  // namespace
}  // namespace rowsight

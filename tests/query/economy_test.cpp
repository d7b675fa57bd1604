#include "query/fixture.h"
#include "query/readings.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long queries are split over lines.
namespace rowsight {
namespace {

/// More rows than DuckDB hands to a function at once.
class Economy : public testing::Test, public Bench {
 public:
  Economy() : Bench(notes_and_shops(3000)) {}

  /// How many texts a reader that knows nothing is asked the question about. RED and BIG in the
  /// query stand for filters on the body.
  std::size_t reads(const std::string& sql, const std::string& question = "red") {
    reader = {};
    result = text(replace_all(replace_all(sql, "RED", "ai_filter(body, 'red')"), "BIG",
                              "ai_filter(body, 'big')"));
    return reader.texts_read[question].size();
  }

  void expect_reads(std::size_t count, const std::vector<std::string>& queries) {
    for (const auto& sql : queries) EXPECT_EQ(reads(sql), count) << sql;
  }

  std::string result;
};

TEST(LongTexts, AreHeldAFewAtATimeUntilAllAreRead) {
  Readings readings;
  readings.most_long_bytes = 2500;
  const ReadTask task{.question = "red"};
  std::vector<std::size_t> slices;
  int known = 0;
  do {
    readings.begin_statement();
    known = 0;
    for (char letter = 'a'; letter < 'h'; ++letter)
      if (const auto reading = readings.look_up(task, std::string(1000, letter)))
        known += reading->text == std::string(1, letter) ? 1 : 0;
    if (readings.missing().empty()) break;
    readings.fill(task, [&](std::span<const std::string> texts) {
      slices.push_back(texts.size());
      std::vector<std::optional<Reading>> read;
      for (const auto& text : texts) read.emplace_back(Reading{.text = text.substr(999)});
      return read;
    });
  } while (slices.size() < 9);
  EXPECT_EQ(slices, (std::vector<std::size_t>{3, 3, 1}));
  EXPECT_EQ(known, 7);
}

TEST_F(Economy, EachDistinctTextIsReadOnce) {
  EXPECT_EQ(reads("SELECT ai_filter(year, 'red') FROM t WHERE NOT ai_filter(year, 'red')"), 3);
  EXPECT_EQ(run("SELECT count(*) FROM t WHERE ai_filter(year, 'red')").rows_read, 0);
}

TEST_F(Economy, OrdinaryConditionsComeFirstWhereverTheyStand) {
  expect_reads(
      30,
      {
          "SELECT count(*) FROM t WHERE RED AND id <= 30",
          "SELECT count(*) FROM t WHERE RED AND regexp_matches(lower(body), '^note \\d*00( |$)')",
          "SELECT count(*) FROM t WHERE RED OR id > 30",
          "SELECT count(*) FROM t WHERE NOT (RED AND id <= 30)",
          "SELECT count(*) FROM t WHERE (RED AND id <= 10) OR (RED AND id > 2980)",
          "SELECT count(*) FILTER (RED AND id <= 30) FROM t",
          "SELECT sum(RED::INT) FILTER (id <= 30) FROM t",
          "SELECT RED AND id <= 30 FROM t",
          "SELECT CASE WHEN id <= 30 THEN RED END FROM t",
          "SELECT RED AS hit FROM t WHERE hit AND id % 100 = 0",
          "SELECT body FROM t GROUP BY body HAVING RED AND max(id) <= 30",
      });
}

TEST_F(Economy, JoinsAndSubqueriesComeFirst) {
  expect_reads(
      300, {
               "SELECT count(*) FROM t JOIN shops USING (shop) WHERE RED AND city = 'Lima'",
               "SELECT count(*) FROM t, shops s WHERE RED AND t.shop = s.shop AND city = 'Lima'",
               "SELECT * FROM t JOIN shops s ON RED AND t.shop = s.shop WHERE city = 'Lima'",
               "SELECT * FROM t LEFT JOIN shops USING (shop) WHERE RED AND city = 'Lima'",
               "SELECT * FROM shops s LEFT JOIN t ON RED AND t.shop = s.shop WHERE city = 'Lima'",
               "FROM t SEMI JOIN (FROM shops WHERE city = 'Lima') USING (shop) WHERE RED",
               "FROM t WHERE RED AND shop IN (SELECT shop FROM shops WHERE city = 'Lima')",
               "FROM (FROM t WHERE RED) WHERE id % 10 = 3",
               "FROM (SELECT *, RED AS hit FROM t) WHERE hit AND id % 10 = 3",
               "WITH r AS (FROM t WHERE RED) FROM r JOIN shops USING (shop) WHERE city = 'Lima'",
               "WITH r AS (SELECT shop, RED AS hit FROM t) SELECT hit, count(*) FROM r JOIN shops "
               "USING (shop) WHERE city = 'Lima' GROUP BY hit",
               "FROM shops WHERE shop IN (SELECT shop FROM t WHERE RED) AND city = 'Lima'",
               "FROM shops s WHERE EXISTS (FROM t WHERE RED AND t.shop = s.shop) AND city = 'Lima'",
               "SELECT (SELECT count(*) FROM t WHERE RED AND t.shop = s.shop) FROM shops s WHERE "
               "city = 'Lima'",
           });
}

TEST_F(Economy, ASecondConditionSeesOnlyWhatTheFirstLeaves) {
  expect_reads(600, {
                        "SELECT count(*) FROM t WHERE BIG AND RED",
                        "SELECT count(*) FROM t WHERE NOT BIG OR RED",
                        "SELECT BIG AND RED FROM t",
                        "SELECT CASE WHEN NOT BIG THEN false ELSE RED END FROM t",
                        "SELECT RED FROM t WHERE BIG",
                        "FROM (FROM t WHERE BIG) WHERE RED",
                        "SELECT RED AS r, BIG AS b FROM t WHERE b AND r",
                    });
}

TEST_F(Economy, ALimitBeforeTheReadingLimitsIt) {
  expect_reads(40, {
                       "SELECT count(*) FROM (SELECT * FROM t LIMIT 40) WHERE RED",
                       "SELECT count(*) FROM (SELECT * FROM t ORDER BY id DESC LIMIT 40) WHERE RED",
                       "SELECT RED FROM t LIMIT 40",
                       "SELECT id, RED FROM t ORDER BY year, id DESC LIMIT 40",
                       "SELECT id, RED FROM t ORDER BY 1 DESC LIMIT 40",
                       "SELECT RED FROM t JOIN shops USING (shop) ORDER BY city, id LIMIT 40",
                       "SELECT RED FROM t WHERE BIG LIMIT 40",
                       "SELECT RED FROM t ORDER BY ai_score(body, 'big') DESC LIMIT 40",
                       "FROM (SELECT RED FROM t) LIMIT 40",
                       "FROM (FROM t USING SAMPLE 40) WHERE RED",
                       "FROM (FROM t ORDER BY random() LIMIT 40) WHERE RED",
                       "SELECT RED FROM t ORDER BY random() LIMIT 40",
                   });
}

TEST_F(Economy, AFilterStopsOnceItsLimitIsMet) {
  const std::map<std::string, std::string> results = {
      {"SELECT id FROM t WHERE RED LIMIT 5", "2 4 6 8 10"},
      {"SELECT id FROM t WHERE RED LIMIT 2 OFFSET 3", "8 10"},
      {"SELECT id FROM t WHERE RED ORDER BY id DESC LIMIT 3", "3000 2998 2996"},
      {"SELECT id FROM t WHERE RED ORDER BY 1 DESC LIMIT 3", "3000 2998 2996"},
      {"SELECT id FROM (FROM t ORDER BY id DESC) WHERE RED LIMIT 3", "3000 2998 2996"},
      {"SELECT id FROM (FROM t LIMIT 300 OFFSET 10) WHERE RED LIMIT 3", "12 14 16"},
      {"WITH r AS (FROM t WHERE RED) SELECT sum(id) FROM (FROM r LIMIT 5)", "30"},
      {"SELECT id FROM t JOIN shops USING (shop) WHERE RED AND city = 'Oslo' ORDER BY id LIMIT 3",
       "2 4 6"},
      {"SELECT EXISTS (FROM t WHERE RED)", "true"}};
  for (const auto& [sql, expected] : results) {
    EXPECT_LE(reads(sql), 11) << sql;
    EXPECT_EQ(result, expected) << sql;
  }
}

TEST_F(Economy, ALimitThatIsNeverMetReadsEveryRow) {
  EXPECT_EQ(reads("SELECT id FROM t WHERE ai_filter(body, '2999') LIMIT 2", "2999"), 3000);
  EXPECT_EQ(result, "2999");
}

}  // namespace
}  // namespace rowsight
// NOLINTEND(bugprone-suspicious-missing-comma)

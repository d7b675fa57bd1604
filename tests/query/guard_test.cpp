#include "query/fixture.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long queries are split over lines.
namespace rowsight {
namespace {

using testing::HasSubstr;
using testing::Not;

class Guard : public testing::Test, public Bench {
 public:
  Guard() : Bench(notes_and_shops(10)) {}
};

TEST_F(Guard, AcceptsEveryWayToSelectFromLoadedTables) {
  for (const auto* sql : {
           "SELECT count(*) FROM t; -- done",
           "from NOTES select count(*)",
           "SELECT max(_row) FROM numbered.t",
           "WITH a AS (FROM t), b AS (FROM a) SELECT count(*) FROM b",
           "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 10) "
           "SELECT max(n) FROM r",
           "SELECT count(*) FROM range(5), unnest([1, 2])",
           "SELECT max(id) FROM (SELECT id FROM t UNION SELECT shop FROM shops)",
           "SELECT count(*) + 6 FROM (DESCRIBE t)",
           "SELECT count(*) FROM (PIVOT t ON year IN (2020) USING count(*) GROUP BY id)",
       }) {
    EXPECT_EQ(text(sql), "10") << sql;
  }
}

TEST_F(Guard, RefusesAllButOneSelect) {
  for (const auto* sql :
       {"DROP VIEW t", "DELETE FROM t", "SELECT 1; SELECT 2", "SELECT 1; DROP VIEW t",
        "CREATE TABLE u AS SELECT 1", "COPY t TO 'copy.csv'", "SET threads = 1", "PRAGMA version",
        "ATTACH 'other.db'", "LOAD json", "EXPLAIN SELECT 1", "-- nothing"}) {
    EXPECT_THAT(error(sql), HasSubstr("Only one SELECT")) << sql;
  }
  EXPECT_EQ(text("SELECT count(*) FROM t"), "10");
}

TEST_F(Guard, RefusesFilesAndSettings) {
  const auto file = cache.path() / "other.csv";
  write_file_atomically(file, "a\n1\n");
  for (const auto& sql : std::vector<std::string>{
           fmt::format("FROM read_csv('{}')", file.string()),
           fmt::format("SELECT (FROM read_text('{}') SELECT content)", file.string()),
           fmt::format("WITH a AS (FROM glob('{}')) SELECT 1", file.string()),
           "FROM query('SELECT 1')", "FROM duckdb_settings()", "SHOW ALL TABLES",
           "SELECT current_setting('temp_directory')",
           "FROM t WHERE rowsight_summary([body], 'x') = ''"}) {
    EXPECT_THAT(error(sql), HasSubstr("is not allowed")) << sql;
  }
  for (const auto& sql : std::vector<std::string>{
           fmt::format("FROM '{}'", file.string()), "FROM information_schema.tables",
           "FROM duckdb_tables", "WITH duckdb_tables AS (FROM duckdb_tables) SELECT 1",
           "FROM (WITH duckdb_tables AS (SELECT 1) SELECT 1), duckdb_tables"}) {
    EXPECT_THAT(error(sql), HasSubstr("There is no table")) << sql;
  }
}

TEST_F(Guard, NamesWhatIsUnknownAndWhatIsNear) {
  EXPECT_EQ(error("SELECT yaer FROM t"), "There is no column 'yaer'; did you mean 'year'?");
  EXPECT_EQ(error("SELECT t.yaer FROM t"), "There is no column 'yaer'; did you mean 'year'?");
  EXPECT_EQ(error("FROM t ORDER BY yaer"), "There is no column 'yaer'; did you mean 'year'?");
  EXPECT_EQ(error("SELECT 1 FROM t GROUP BY yaer"),
            "There is no column 'yaer'; did you mean 'year'?");
  EXPECT_EQ(error("FROM t WHERE ai_filter(bdy, 'red')"),
            "There is no column 'bdy'; did you mean 'body'?");
  EXPECT_EQ(
      error("FROM shops WHERE city = \"Paris\""),
      "There is no column 'Paris'; the columns are shop, city, and text goes in single quotes.");
  EXPECT_EQ(error("FROM shosp"), "There is no table 'shosp'; did you mean 'shops'?");
  EXPECT_EQ(error("SELECT ai_fliter(body, 'x') FROM t"),
            "There is no function 'ai_fliter'; did you mean 'ai_filter'?");
  EXPECT_THAT(error("SELECT _row FROM t"), HasSubstr("numbered.t"));
  EXPECT_THAT(error("FROM totals.t"), HasSubstr("no total rows"));
  EXPECT_TRUE(reader.texts_read.empty());
}

TEST_F(Guard, GivesOneLineForOtherMistakes) {
  const std::map<std::string, std::string> causes = {
      {"How many notes are there?", "use `ask`"},
      {"SELECT ai_filter(body) FROM t", "two arguments"},
      {"SELECT ai_filter(body, ' ') FROM t", "question of ai_filter is empty"},
      {"SELECT ai_classify(body, []) FROM t", "no labels"},
      {"SELECT ai_classify(body, 'red or big') FROM t", "list of labels"},
      {"SELECT sum(body) FROM t", "sum(VARCHAR)"},
      {"SELECT body::INT FROM t", "try_cast"},
      {"SELECT id, count(*) FROM t", "GROUP BY"},
      {"SELECT 1e999", "too large"},
      {"SELECT '\xff'", "UTF-8"},
      {std::string("SELECT 1\0, 2", 12), "NUL"},
      {"SELECT " + std::string(100'000, '1'), "longer than"}};
  for (const auto& [sql, cause] : causes)
    EXPECT_THAT(error(sql), testing::AllOf(HasSubstr(cause), Not(HasSubstr("\n"))))
        << sql.substr(0, 50);
}

TEST_F(Guard, StopsAnEndlessQueryAndGoesOn) {
  const auto* endless = "SELECT sum(hash(range)) FROM range(1e15::BIGINT)";
  EXPECT_THAT(error(endless, {.seconds = 0.05}), HasSubstr("stopped after computing for 0.05 s"));
  EXPECT_EQ(text("SELECT 1"), "1");
  control.cancel();
  EXPECT_THROW(run(endless), Cancelled);
}

TEST_F(Guard, RefusesAResultPastItsLimit) {
  const auto* sql = "SELECT repeat('x', 100) FROM range(1e12::BIGINT)";
  EXPECT_THAT(error(sql, {.result_bytes = 1'000'000}), HasSubstr("larger than 1 MB"));
}

TEST_F(Guard, ReportsAFailureThatComesAfterTheFirstRows) {
  EXPECT_THAT(error("SELECT if(range < 900000, '1', 'x')::INT FROM range(1000000)"),
              HasSubstr("Could not convert"));
}

}  // namespace
}  // namespace rowsight
// NOLINTEND(bugprone-suspicious-missing-comma)

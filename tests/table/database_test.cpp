#include "table/database.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace rowsight {
namespace {

TEST(Database, KeepsNumbersExact) {
  Database database;
  EXPECT_EQ(database.scalar("SELECT -0.05"), Value(Decimal{"-0.05"}));
  EXPECT_EQ(database.scalar("SELECT 1.5::DECIMAL(38,2)"), Value(Decimal{"1.50"}));
  EXPECT_EQ(database.scalar("SELECT sum(range) FROM range(4)"), Value(std::int64_t{6}));
  EXPECT_EQ(database.scalar("SELECT 18446744073709551616"), Value(Decimal{"18446744073709551616"}));
  EXPECT_EQ(database.scalar("SELECT 0.1::FLOAT"), Value(0.1));
  EXPECT_EQ(database.scalar("SELECT 1 WHERE false"), Value());
}

TEST(Database, SpellsOtherTypesAsDuckDbDoes) {
  Database database;
  for (const std::string value :
       {"DATE '2024-02-29'", "TIME '13:08'", "TIMESTAMP '2024-01-02 03:04:05.5'", "INTERVAL 3 DAY",
        "'f47ac10b-58cc-4372-a567-0e02b2c3d479'::UUID", "[[1, NULL], []]", "{'a': 1, 'b': ['x']}",
        "MAP {'k': 2}", "[1, 2]::INTEGER[2]", "'ab\\x00'::BLOB", "'0101'::BIT"}) {
    const auto result =
        database.query("SELECT v, v::VARCHAR, typeof(v) FROM (SELECT " + value + " v)");
    EXPECT_EQ(result.rows[0][0], result.rows[0][1]) << value;
    EXPECT_EQ(result.columns[0].type, to_text(result.rows[0][2]));
  }
}

TEST(Database, EveryKeywordWorksAsAName) {
  Database database;
  for (const auto& row :
       database.query("FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'").rows) {
    const auto name = sql_name(to_text(row[0]));
    const auto sql = fmt::format(
        "SELECT {0} - 1 FROM (SELECT 1 AS {0}) AS {0} WHERE {0} IN (1) ORDER BY {0}", name);
    EXPECT_NO_THROW(database.query(sql)) << name;
  }
  EXPECT_EQ(sql_name("Year"), "Year");
  EXPECT_EQ(sql_name("a \"b\""), "\"a \"\"b\"\"\"");
}

TEST(Database, TextStaysText) {
  const std::string text("it's\0\\n", 7);
  EXPECT_EQ(Database().scalar("SELECT " + sql_string(text)), Value(text));
}

}  // namespace
}  // namespace rowsight

#include "table/typed_rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "table/names.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// Fills the table `cells(c0, c1, ...)`.
void store_as_text(Database& database, const Rows& rows) {
  std::vector<std::string> columns;
  columns.reserve(rows.columns.size());
  for (std::size_t i = 0; i < rows.columns.size(); ++i)
    columns.push_back(fmt::format("c{} TEXT", i));
  database.query(fmt::format("CREATE TABLE cells ({})", join(columns, ", ")));
  duckdb_appender appender = nullptr;
  duckdb_appender_create(database.connection(), nullptr, "cells", &appender);
  const DuckHandle<duckdb_appender, duckdb_appender_destroy> owned(appender);
  const auto check = [](duckdb_state state) {
    if (state == DuckDBError) throw SqlError("The rows could not be prepared for writing.");
  };
  for (const auto& row : rows.rows) {
    for (const auto& value : row) {
      const auto text = to_text(value);
      check(is_null(value) ? duckdb_append_null(appender)
                           : duckdb_append_varchar_length(appender, text.data(), text.size()));
    }
    check(duckdb_appender_end_row(appender));
  }
  check(duckdb_appender_flush(appender));
}

std::string exported_type(const Rows& rows, std::size_t column) {
  const auto& type = rows.columns[column].type;
  // Nested values were turned into text, which may not read back as the same value.
  if (type.empty() || type.ends_with(']') || type.starts_with("STRUCT") || type.starts_with("MAP"))
    return "VARCHAR";
  // Every sum of whole numbers is a HUGEINT, which other programs do not have.
  const auto is_huge = [&](const auto& row) {
    return std::holds_alternative<Decimal>(row[column]);
  };
  if (type == "HUGEINT") return std::ranges::any_of(rows.rows, is_huge) ? "DECIMAL(38)" : "BIGINT";
  return type;
}

}  // namespace

std::vector<std::string> distinct_names(const Rows& rows) {
  Names taken;
  std::vector<std::string> names;
  names.reserve(rows.columns.size());
  for (const auto& column : rows.columns) names.push_back(taken.claim(column.name));
  return names;
}

std::string store_typed(Database& database, const Rows& rows) {
  auto columns = distinct_names(rows);
  for (std::size_t i = 0; i < columns.size(); ++i)
    columns[i] = fmt::format("c{}::{} AS {}", i, exported_type(rows, i), sql_name(columns[i]));
  store_as_text(database, rows);
  return fmt::format("SELECT {} FROM cells", join(columns, ", "));
}

}  // namespace rowsight

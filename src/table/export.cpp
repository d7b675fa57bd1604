#include "table/export.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "table/database.h"
#include "table/names.h"
#include "table/xlsx_writer.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::string csv_text(const std::string& text) {
  const auto start = text.find_first_not_of(' ');
  const bool like_formula =
      start != std::string::npos && std::string_view("=+-@\t\r").find(text[start]) != text.npos;
  auto safe = like_formula ? "'" + text : text;
  if (!safe.empty() && safe.find_first_of(",;\t\"\r\n") == std::string::npos) return safe;
  return '"' + replace_all(safe, "\"", "\"\"") + '"';
}

std::vector<std::string> distinct_names(const Rows& rows) {
  Names taken;
  std::vector<std::string> names;
  names.reserve(rows.columns.size());
  for (const auto& column : rows.columns) names.push_back(taken.claim(column.name));
  return names;
}

std::string json_text(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string to_json(const Rows& rows) {
  const auto names = distinct_names(rows);
  std::vector<std::string> objects;
  for (const auto& row : rows.rows) {
    std::vector<std::string> fields;
    fields.reserve(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      fields.push_back(json_text(names[i]) + ": " + json_value(row[i]));
    }
    objects.push_back("\n  {" + join(fields, ", ") + "}");
  }
  return "[" + join(objects, ",") + "\n]\n";
}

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

std::string to_parquet(const Rows& rows) {
  Database database;
  const auto names = distinct_names(rows);
  std::vector<std::string> casts;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto& type = rows.columns[i].type;
    // Nested values were turned into text, which may not read back as the same value.
    const bool as_text = type.empty() || type.ends_with(']') || type.starts_with("STRUCT") ||
                         type.starts_with("MAP");
    casts.push_back(
        fmt::format("c{}::{} AS {}", i, as_text ? "VARCHAR" : type, sql_name(names[i])));
  }
  store_as_text(database, rows);
  const auto file = database.scratch_dir() / "rows.parquet";
  database.query(fmt::format("COPY (SELECT {} FROM cells) TO {}", join(casts, ", "),
                             sql_string(file.string())));
  return read_file(file);
}

using Writer = std::string (*)(const Rows&);

Writer writer_for(const std::filesystem::path& path) {
  static const std::map<std::string, Writer> writers = {
      {".csv", to_csv}, {".json", to_json}, {".parquet", to_parquet}, {".xlsx", to_xlsx}};
  const auto found = writers.find(ascii_lower(path.extension().string()));
  if (found != writers.end()) return found->second;
  throw UsageError(fmt::format(
      "Cannot tell what to write to '{}'; end its name in .csv, .json, .parquet or .xlsx.",
      path.string()));
}

}  // namespace

std::string json_value(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return json_text(*text);
  if (is_null(value) || !std::isfinite(to_number(value).value_or(0))) return "null";
  return to_text(value);
}

std::string to_csv(const Rows& rows) {
  std::vector<std::string> cells;
  cells.reserve(rows.columns.size());
  for (const auto& column : rows.columns) cells.push_back(csv_text(column.name));
  auto csv = join(cells, ",") + "\n";
  for (const auto& row : rows.rows) {
    cells.clear();
    for (const auto& value : row) {
      const auto* text = std::get_if<std::string>(&value);
      cells.push_back(text != nullptr ? csv_text(*text) : to_text(value));
    }
    csv += join(cells, ",") + "\n";
  }
  return csv;
}

void check_output_path(const std::filesystem::path& path) { writer_for(path); }

void write_rows(const Rows& rows, const std::filesystem::path& path) {
  write_file_atomically(path, writer_for(path)(rows));
}

}  // namespace rowsight

#include "table/export.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "table/typed_rows.h"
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

std::string to_parquet(const Rows& rows) {
  Database database;
  const auto file = database.scratch_dir() / "rows.parquet";
  database.query(
      fmt::format("COPY ({}) TO {}", store_typed(database, rows), sql_string(file.string())));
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

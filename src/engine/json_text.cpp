#include "engine/json_text.h"

#include <fmt/format.h>

#include <cmath>

#include "table/export.h"

namespace rowsight::json_text {

std::string object(const Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields)
    text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", name, value);
  return "{" + text + "}";
}

std::string extended(std::string text, const Fields& fields) {
  text.back() = ',';
  return text + " " + object(fields).substr(1);
}

std::string json(const Value& value) { return json_value(value); }

std::string rounded(double number) { return json(std::round(number * 1e4) / 1e4); }

std::string names_of(const Rows& result) {
  return array(result.columns, [](const Column& column) { return json(column.name); });
}

std::string cells_of(const Rows& result) {
  return array(result.rows, [](const auto& row) { return array(row, json); });
}

}  // namespace rowsight::json_text

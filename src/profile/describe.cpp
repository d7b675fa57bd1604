#include "profile/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "profile/words.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::int64_t commonest_shown = 5;
constexpr std::size_t statistics_per_column = 5;

Kind kind_of_type(const std::string& type) {
  if (type == "BOOLEAN") return Kind::truth;
  if (type == "DATE" || type.starts_with("TIMESTAMP")) return Kind::date;
  if (type == "TIME") return Kind::time;
  const bool number = type.ends_with("INT") || type.ends_with("INTEGER") || type == "DOUBLE" ||
                      type == "FLOAT" || (type.starts_with("DECIMAL") && type.ends_with(")"));
  return number ? Kind::number : Kind::text;
}

std::string statistics_sql(const Column& column, std::int64_t rows) {
  const auto kind = kind_of_type(column.type);
  const auto value = sql_name(column.name) + (kind == Kind::text ? "::VARCHAR" : "");
  const auto* distinct =
      rows <= most_rows_counted_exactly ? "count(DISTINCT " : "approx_count_distinct(";
  const auto mean = kind == Kind::text ? "length(" + value + ")"
                                       : (kind == Kind::number ? value : "NULL") + "::DOUBLE";
  return fmt::format("count({0}), {1}{0}), min({0}), max({0}), avg({2})", value, distinct, mean);
}

/// Judged from the first rows. Two Chinese or Japanese characters count as a word.
double mean_words(Database& database, const Table& table, const ColumnDescription& column) {
  if (column.column.type != "VARCHAR" || column.mean_length < 12) return 0;
  return to_number(
             database.scalar(fmt::format(
                 R"(SELECT avg(len(regexp_extract_all(text, '[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}]{{2}}|\pL{{2,}}'))))"
                 " FROM (SELECT {0} AS text FROM {1} WHERE {0} IS NOT NULL LIMIT 500)",
                 sql_name(column.column.name), sql_name(table.name))))
      .value_or(0);
}

/// Whole numbers in the first column, each used once and close together.
bool is_serial(const ColumnDescription& column, std::int64_t filled, bool first) {
  const double span = to_number(column.max).value_or(0) - to_number(column.min).value_or(0);
  const bool years = to_number(column.min) >= 1500 && to_number(column.max) <= 2100;
  return first && filled >= 40 && column.distinct == filled &&
         column.column.type.ends_with("INT") && !years && span < 20.0 * static_cast<double>(filled);
}

Role role_of(const ColumnDescription& column, std::int64_t filled, double mean_words, bool first) {
  constexpr std::int64_t enough_rows = 8;
  const bool nearly_unique = filled >= enough_rows && column.distinct * 100 >= filled * 95;
  const bool identifier = named_like_identifier(column.column.name);
  switch (kind_of_type(column.column.type)) {
    case Kind::date:
    case Kind::time:
      return Role::date;
    case Kind::truth:
      return Role::category;
    case Kind::number:
      if (identifier || is_serial(column, filled, first)) return Role::identifier;
      return filled >= enough_rows && column.distinct == 2 && to_number(column.min) == 0 &&
                     to_number(column.max) == 1
                 ? Role::category
                 : Role::measure;
    default:
      // Labels can be long too, but they repeat.
      const bool varied = column.distinct * 4 >= filled || column.distinct > 1000;
      const double length = column.mean_length.value_or(0);
      if ((length >= 200 && mean_words >= 6) || (mean_words >= 5.5 && varied) ||
          (mean_words >= 12 && length >= 60))
        return Role::free_text;
      return nearly_unique || (identifier && column.distinct * 2 > filled) ? Role::identifier
                                                                           : Role::category;
  }
}

}  // namespace

bool named_like_identifier(const std::string& name) {
  static constexpr std::array<std::string_view, 11> marks = {
      "id", "key", "code", "zip", "zipcode", "postcode", "uuid", "phone", "sku", "ref", "email"};
  const auto words = words_of_name(name);
  return !words.empty() && std::ranges::find(marks, words.back().text) != marks.end();
}

std::string_view role_name(Role role) {
  static constexpr std::array<std::string_view, 5> names = {"identifier", "category", "measure",
                                                            "date", "free text"};
  return names.at(static_cast<std::size_t>(role));
}

Kind kind_of(const ColumnDescription& column) {
  return column.role == Role::free_text ? Kind::prose : kind_of_type(column.column.type);
}

std::vector<ValueCount> commonest_values(Database& database, const std::string& table,
                                         const std::string& column, std::int64_t most) {
  const auto found = database.query(fmt::format(
      "SELECT {0}, count(*) FROM {1} WHERE {0} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {2}",
      sql_name(column), sql_name(table), most));
  std::vector<ValueCount> values;
  values.reserve(found.rows.size());
  for (const auto& row : found.rows) values.push_back({row[0], std::get<std::int64_t>(row[1])});
  return values;
}

TableDescription describe_table(Database& database, const Table& table) {
  TableDescription description{.name = table.name,
                               .source = table.source,
                               .caption = table.caption,
                               .rows = table.rows,
                               .total_rows = table.total_rows};
  for (const auto& notice : table.notices) description.notices.push_back(notice.text);

  std::vector<std::string> statistics;
  statistics.reserve(table.columns.size());
  for (const auto& column : table.columns) statistics.push_back(statistics_sql(column, table.rows));
  const auto found = database.query(
      fmt::format("SELECT {} FROM {}", join(statistics, ", "), sql_name(table.name)));

  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const auto* cells = &found.rows.at(0).at(i * statistics_per_column);
    const auto filled = std::get<std::int64_t>(cells[0]);
    ColumnDescription column{.column = table.columns[i],
                             .missing = table.rows - filled,
                             .distinct = std::min(filled, std::get<std::int64_t>(cells[1])),
                             .min = cells[2],
                             .max = cells[3]};
    const bool text = kind_of_type(column.column.type) == Kind::text;
    (text ? column.mean_length : column.mean) = to_number(cells[4]);
    column.role = role_of(column, filled, mean_words(database, table, column), i == 0);
    if (column.role == Role::category)
      column.commonest =
          commonest_values(database, table.name, column.column.name, commonest_shown);
    description.columns.push_back(std::move(column));
  }
  return description;
}

}  // namespace rowsight

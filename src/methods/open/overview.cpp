// What a table holds, column by column.

#include <fmt/format.h>

#include <algorithm>

#include "methods/open/scope.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_columns = 150;
constexpr std::size_t most_listed = 12;

enum Cell : std::uint8_t { name, role, rows, blank, distinct, lowest, highest, typical };

std::string column_sql(const Scope& scope, const Field& field) {
  const auto& column = *field.column;
  const auto as_text = [&](bool wanted, std::string_view sql) {
    return (wanted ? replace_all(sql, "{0}", field.sql) : "NULL") + "::VARCHAR";
  };
  const auto* typical =
      column.role == Role::category ? "mode({0} ORDER BY {0})" : "quantile_disc({0}, 0.5)";
  return fmt::format(
      "SELECT {1} AS \"column\", '{2}' AS role, count(*) AS \"rows\", count(*) - count({0}) AS "
      "blank, "
      "count(DISTINCT {0}) AS \"distinct\", {3} AS lowest, {4} AS highest, {5} AS typical {6}",
      field.sql, sql_string(column.column.name), role_name(column.role),
      as_text(field.ordered(), "min({0})"), as_text(field.ordered(), "max({0})"),
      as_text(column.role == Role::category || column.role == Role::measure, typical),
      scope.from());
}

std::string sentences(const std::string& table, const Rows& result) {
  std::vector<std::string> names;
  std::string ranges;
  std::vector<Value> ranged_roles;
  for (const auto& row : result.rows) {
    if (names.size() < most_listed) names.push_back(to_text(row[name]));
    if (is_null(row[lowest]) || (row[role] != Value("date") && row[role] != Value("measure")) ||
        std::ranges::count(ranged_roles, row[role]) > 0)
      continue;
    ranged_roles.push_back(row[role]);
    ranges += fmt::format(" {} runs from {} to {}.", to_text(row[name]), to_text(row[lowest]),
                          to_text(row[highest]));
  }
  const auto count = to_text(result.rows.at(0)[rows]);
  return fmt::format("{} {} of {}, with {}{}.{}", count, count == "1" ? "row" : "rows", table,
                     join(names, ", "), result.rows.size() > most_listed ? " and more" : "",
                     ranges);
}

}  // namespace

std::optional<Answer> give_overview(const OpenQuestion& asked) {
  Scope scope(asked);
  const auto& grounding = scope.grounding();
  // "Describe order 17" asks for a row, and "summarise sales by region" for totals.
  const auto one_row = [](const Condition* condition) {
    return condition->field->identifier() || condition->rows == 1;
  };
  if (std::ranges::any_of(scope.conditions(), one_row) || scope.question().has("each"))
    return std::nullopt;
  for (const auto& words : grounding.table_words) scope.use(words);
  std::vector<const Field*> fields;
  while (const auto* field = scope.take(&Field::plain)) fields.push_back(field);
  if (scope.unused().any()) return std::nullopt;
  if (fields.empty())
    for (const auto& field : grounding.profile.fields)
      if (field.plain() && field.table == scope.table()) fields.push_back(&field);

  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(fields.size(), most_columns); ++i)
    parts.push_back(column_sql(scope, *fields[i]));
  const auto& table = scope.description().name;
  auto answer = scope.answer(
      join(parts, "\nUNION ALL "),
      fmt::format("Describe the columns of {}{}. Typical is the median or the commonest value",
                  table, scope.where_reading()));
  answer.text = sentences(table, answer.result);
  if (fields.size() > most_columns || grounding.profile.tables.size() > 1)
    answer.notices.emplace_back(
        "More was loaded than this shows; `rowsight describe` lists it all.");
  return answer;
}

}  // namespace rowsight

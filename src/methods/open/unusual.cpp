// Outliers, odd spellings, rare values, duplicates and blanks.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "methods/open/scope.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_values = 10;  ///< Listed for each check.
constexpr std::size_t most_checks_shown = 40;
constexpr std::size_t most_told = 6;
constexpr double fewest_numbers = 6;
/// An outlier lies this many times further beyond the outer tenth than that is from the median.
constexpr double outlier_reach = 4;
constexpr std::size_t most_spellings = 300;
constexpr std::size_t most_labels = 20;

/// One thing to look for. All but `finding` and `column` are SQL.
struct Check {
  std::string finding;
  std::string column;
  std::string value;
  std::string test = "true";
  std::string usual = "NULL";
  std::string rest = "GROUP BY 3 ORDER BY 4 DESC, 3";

  [[nodiscard]] std::string sql(const Scope& scope) const {
    return fmt::format(
        "(SELECT '{}' AS finding, {} AS \"column\", {}::VARCHAR AS value, count(*) AS \"rows\", "
        "{}::VARCHAR AS usual {} {} LIMIT {})",
        finding, column.empty() ? "NULL" : sql_string(column), value, usual, scope.from({test}),
        rest, most_values);
  }
};
using Checks = std::vector<Check>;

void check_outliers(const Scope& scope, const Field& field, Checks& checks) {
  const auto number = field.kind == Kind::date ? "epoch(" + field.sql + ")" : field.sql;
  const auto rows = scope.from({"isfinite(" + number + ")"});
  const double count = *to_number(scope.rows("SELECT count(*) " + rows).rows.at(0).at(0));
  if (count < fewest_numbers) return;
  const double tail = std::max(0.1, 1.5 / count);
  const auto found =
      scope
          .rows(fmt::format(
              "SELECT quantile_disc({0}, {1}), quantile_disc({0}, 0.5), quantile_disc({0}, {2}), "
              "quantile_disc({3}, 0.5)::VARCHAR, count_if({0} < 0) {4}",
              number, tail, 1 - tail, field.sql, rows))
          .rows.at(0);
  const double low = *to_number(found[0]);
  const double median = *to_number(found[1]);
  const double high = *to_number(found[2]);
  if (low == high) return;
  const auto add = [&](const char* finding, char sign, double fence) {
    checks.push_back(
        {finding, field.label, field.sql, fmt::format("{} {} {:.10g}", number, sign, fence),
         sql_string(to_text(found[3])),
         fmt::format("GROUP BY 3 ORDER BY max({}){}", number, sign == '>' ? " DESC" : "")});
  };
  const double half = (high - low) / 2;
  add("unusually high", '>', high + outlier_reach * std::max(high - median, half));
  const double floor = low - outlier_reach * std::max(median - low, half);
  const bool rarely_negative =
      field.kind == Kind::number && low > 0 && *to_number(found[4]) <= std::max(1.0, count / 100);
  add("unusually low", '<', rarely_negative ? std::max(floor, 0.0) : floor);
}

/// Whether `value` is a commoner one with other case or punctuation, or a far commoner one
/// mistyped.
bool misspells(const IndexedValue& value, const IndexedValue& commoner) {
  constexpr std::size_t shortest_mistyped = 5;
  const auto signs = [](const std::string& text) {
    return text.find_first_of("+-") != std::string::npos;
  };
  if (!value.words.empty() &&
      std::ranges::equal(value.words, commoner.words, {}, &Word::text, &Word::text))
    return fold(value.text) == fold(commoner.text) || (!signs(value.text) && !signs(commoner.text));
  const auto is_code = [](const Word& word) { return is_number(word) || word.text.size() == 1; };
  return value.count * 4 <= commoner.count && commoner.text.size() >= shortest_mistyped &&
         std::ranges::none_of(value.words, is_code) &&
         edit_distance(fold(value.text), fold(commoner.text)) == 1;
}

void check_labels(const Scope& scope, const Field& field, Checks& checks) {
  const auto& values = scope.grounding().profile.values.of(field);
  if (values.size() > most_spellings) return;
  for (auto value = values.begin(); value != values.end(); ++value) {
    const auto test = field.sql + " = " + sql_string(value->text);
    const auto meant =
        std::find_if(values.begin(), value, [&](auto& other) { return misspells(*value, other); });
    if (meant != value)
      checks.push_back({"other spelling", field.label, field.sql, test, sql_string(meant->text)});
    else if (values.size() <= most_labels &&
             value->count * 20 <= values[(values.size() - 1) / 2].count && value->count <= 2)
      checks.push_back({"rare value", field.label, field.sql, test, sql_string(values[0].text)});
  }
}

void check_column(const Scope& scope, const Field& field, Checks& checks) {
  const auto& column = *field.column;
  if ((field.amount() && !field.flag()) || field.year ||
      (field.kind == Kind::date && field.plain()))
    check_outliers(scope, field, checks);
  if (!field.plain()) return;
  if (field.kind == Kind::text && column.role == Role::category) check_labels(scope, field, checks);
  const auto rows = scope.description().rows;
  if (named_like_identifier(column.column.name) && column.distinct * 10 >= rows * 9)
    checks.push_back({"repeated identifier", field.label, field.sql, field.sql + " IS NOT NULL",
                      "NULL", "GROUP BY 3 HAVING count(*) > 1 ORDER BY 4 DESC, 3"});
  // A column that is often blank is meant to be.
  if (column.missing > 0 && column.missing * 4 <= rows)
    checks.push_back({"blank", field.label, field.sql, field.sql + " IS NULL"});
}

/// Where every column has few values, equal rows are to be expected.
void check_duplicates(const TableDescription& table, Checks& checks) {
  if (std::ranges::none_of(table.columns,
                           [&](auto& column) { return column.distinct * 2 > table.rows; }))
    return;
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const auto& column : table.columns) names.push_back(sql_name(column.column.name));
  const auto all = join(names, ", ");
  checks.push_back({"duplicate row", "", fmt::format("left(concat_ws(', ', {}), 60)", all), "true",
                    "NULL",
                    fmt::format("GROUP BY {} HAVING count(*) > 1 ORDER BY 4 DESC, 3", all)});
}

/// The first value of each finding in each column.
std::string sentence(const Rows& result) {
  std::vector<std::string> told;
  const std::vector<Value>* previous = nullptr;
  for (const auto& row : result.rows) {
    const auto* before = std::exchange(previous, &row);
    if (before != nullptr && (*before)[0] == row[0] && (*before)[1] == row[1]) continue;
    if (told.size() == most_told) return "What stands out: " + join(told, "; ") + "; and more.";
    const auto count = to_text(row[3]);
    auto detail = is_null(row[2]) ? count + (count == "1" ? " row" : " rows") : to_text(row[2]);
    if (!is_null(row[4])) detail += ", usually " + to_text(row[4]);
    told.push_back(fmt::format("{}{} ({})", to_text(row[0]),
                               is_null(row[1]) ? "" : " in " + to_text(row[1]), detail));
  }
  if (told.empty()) return "Nothing stands out.";
  return "What stands out: " + join(told, "; ") + ".";
}

}  // namespace

std::optional<Answer> find_unusual(const OpenQuestion& asked) {
  Scope scope(asked, true);
  const auto& grounding = scope.grounding();
  for (const auto& words : grounding.table_words) scope.use(words);
  std::vector<const ColumnDescription*> named;
  std::vector<std::string> labels;
  while (const auto* field = scope.take(&Field::plain)) {
    named.push_back(field->column);
    labels.push_back(field->label);
  }
  Checks checks;
  for (const auto& field : grounding.profile.fields)
    if (field.table == scope.table() &&
        (named.empty() || std::ranges::count(named, field.column) > 0))
      check_column(scope, field, checks);
  if (named.empty()) check_duplicates(scope.description(), checks);
  const auto subject =
      (named.empty() ? scope.description().name : join(labels, ", ")) + scope.where_reading();
  if (checks.empty())
    return unanswerable("There are too few numbers, dates or labels to compare in " + subject +
                        ".");

  std::vector<std::string> found;
  bool cut = false;
  for (const auto& check : checks) {
    const auto count = scope.rows(check.sql(scope)).rows.size();
    if (count > 0) found.push_back(check.sql(scope));
    cut = cut || count == most_values || found.size() > most_checks_shown;
  }
  // With nothing found, the query shows what was looked for.
  if (found.empty())
    for (const auto& check : checks) found.push_back(check.sql(scope));
  found.resize(std::min(found.size(), most_checks_shown));
  auto answer = scope.answer(
      join(found, "\nUNION ALL "),
      "Look for outliers, odd spellings, rare values, duplicates and blanks in " + subject);
  answer.text = sentence(answer.result);
  if (grounding.profile.tables.size() > 1 && named.empty() &&
      grounding.table_words[scope.table()].none())
    doubt(answer,
          "Only " + scope.description().name + " was checked; name another table to check it.");
  if (cut)
    answer.notices.emplace_back("There may be more; only the most striking values are listed.");
  return answer;
}

}  // namespace rowsight

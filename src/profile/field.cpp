#include "profile/field.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr double first_year = 1000;
constexpr double last_year = 2100;

bool is_year(const Word& word) {
  return word.text.size() == 4 && word.text.find_first_not_of("0123456789") == std::string::npos &&
         word.text >= "1000" && word.text <= "2100";
}

bool holds_years(const Field& field) {
  constexpr double surely_recent = 1800;
  const auto low = to_number(field.column->min).value_or(0);
  const auto high = to_number(field.column->max).value_or(0);
  for (const std::string_view stem :
       {"pric", "cost", "rent", "amount", "total", "fee", "salary", "pay", "scor", "rat", "point",
        "weight", "height", "count", "quantity", "valu", "calory", "elevation"})
    if (field.has_word(stem) && !field.has_word("year")) return false;
  return field.column->column.type.ends_with("INT") && high <= last_year &&
         low >= (field.has_word("year") ? first_year : surely_recent);
}

bool holds_calendar_part(const Field& field) {
  static const std::map<std::string, double> highest = {
      {"hour", 24}, {"hr", 24}, {"day", 31}, {"weekday", 7}, {"month", 12}, {"quarter", 4}};
  const auto part = field.words.size() == 1 ? highest.find(field.words[0].text) : highest.end();
  return part != highest.end() && to_number(field.column->max) <= part->second;
}

std::string yes_test(const Field& field) {
  const auto& column = *field.column;
  if (field.kind == Kind::truth) return field.sql;
  if (column.role != Role::category) return "";
  if (field.kind == Kind::number) return field.sql + " = 1";
  std::vector<std::string> yeses;
  bool has_no = false;
  for (const auto& [value, count] : column.commonest) {
    const auto text = ascii_lower(trim(to_text(value)));
    if (text == "yes" || text == "y") yeses.push_back(sql_string(to_text(value)));
    has_no = has_no || text == "no" || text == "n";
  }
  if (yeses.empty() || !has_no || column.distinct > 8) return "";
  if (yeses.size() == 1 && std::ssize(column.commonest) == column.distinct)
    return field.sql + " = " + yeses[0];
  return fmt::format("lower(trim({})) IN ('yes', 'y')", field.sql);
}

/// A name such as "owner", "claimant" or "sold by".
bool holds_people(const Field& field) {
  if (field.kind != Kind::text || field.words.empty()) return false;
  const auto& noun = field.words.back().text;
  for (const std::string_view ending :
       {"er", "or", "ist", "ant", "ent", "ee", "ian", "name", "by", "to"})
    if (noun.ends_with(ending) && noun != "gender" && !noun.ends_with("ment") && noun != "number")
      return true;
  return false;
}

/// How many of a column's cells have each shape.
struct Shapes {
  double cells = 0, numbers = 0, years = 0, dates = 0, durations = 0, scores = 0, bracketed = 0;

  std::set<std::string> units;

  void add(const std::string& text, double count) {
    const auto words = words_of(text);
    if (words.empty()) return;
    cells += count;
    const auto first = std::ranges::find_if(words, is_number);
    if (first == words.end()) return;
    const bool pair = first + 1 != words.end() && is_number(first[1]);
    const auto between =
        pair ? trim(std::string_view(text).substr(first->end, first[1].begin - first->end)) : "";
    if (std::ranges::any_of(words, month_number))
      dates += count;
    else if (between == ":")
      durations += count;
    else if (first == words.begin() ||
             (first - words.begin() == 1 && text[first->begin - 1] == ' '))
      numbers += count;
    else if (text.ends_with(")") && is_number(words.back()))
      bracketed += count;
    if (is_year(*first)) years += count;
    if (first == words.begin() && words.size() == 2 && !pair && !is_year(*first)) {
      const auto& unit = words[1].stem;
      if (unit != "st" && unit != "nd" && unit != "rd" && unit != "th") units.insert(unit);
    }
    if (pair && !is_year(*first) && (between == "-" || between == "–")) scores += count;
  }

  [[nodiscard]] bool mostly(double count) const { return count > 0 && count * 2 >= cells; }
};

}  // namespace

bool Field::has_word(std::string_view stem) const {
  return std::ranges::any_of(words, [&](const Word& word) { return word.stem == stem; });
}

bool Field::tally() const {
  return amount() && words.size() == 1 &&
         (has_word("count") || has_word("cnt") || has_word("n") || has_word("number") ||
          has_word("tally"));
}

Field column_field(const TableDescription& table, std::size_t table_index,
                   const ColumnDescription& column, bool qualify) {
  const auto& name = column.column.name;
  Field field{.sql = (qualify ? sql_name(table.name) + "." : "") + sql_name(name),
              .label = qualify ? fmt::format("{} of {}", name, table.name) : name,
              .words = words_of_name(name),
              .kind = kind_of(column),
              .table = table_index,
              .column = &column};
  const auto& type = column.column.type;
  if (field.kind == Kind::text && type != "VARCHAR") field.sql += "::VARCHAR";
  field.year = field.kind == Kind::number && holds_years(field);
  field.yes_sql = yes_test(field);
  field.people = holds_people(field);
  field.calendar = field.kind == Kind::number && holds_calendar_part(field);
  return field;
}

Field derive(const Field& from, std::string derivation, Kind kind, std::string_view sql,
             std::string_view label) {
  return {.sql = replace_all(sql, "{0}", from.sql),
          .label = replace_all(label, "{0}", from.label),
          .words = from.words,
          .kind = kind,
          .table = from.table,
          .column = from.column,
          .derivation = std::move(derivation),
          .parts = {&from}};
}

std::optional<Field> assembled_date(const std::deque<Field>& fields, std::size_t table) {
  std::vector<const Field*> parts;
  for (const std::string_view name : {"year", "month", "day"}) {
    const auto part = std::ranges::find_if(fields, [&](const Field& field) {
      return field.table == table && field.plain() && field.words.size() == 1 &&
             field.has_word(name);
    });
    if (part == fields.end() || (name != "month" && !part->year && !part->calendar))
      return std::nullopt;
    parts.push_back(&*part);
  }
  const auto& month = *parts[1];
  auto date = derive(*parts[0], "date", Kind::date, "", "the date");
  date.sql = fmt::format(
      fmt::runtime(month.kind == Kind::number ? "try(make_date({}::INT, {}::INT, {}::INT))"
                                              : "date_in(concat_ws(' ', {}, {}, {}))"),
      parts[0]->sql, month.sql, parts[2]->sql);
  date.words = words_of("date");
  return date;
}

std::vector<Field> fields_within(const Field& text, const std::vector<ValueCount>& values) {
  constexpr std::size_t sample = 300;
  Shapes shapes;
  for (std::size_t i = 0; i < std::min(sample, values.size()); ++i)
    shapes.add(to_text(values[i].value), static_cast<double>(values[i].count));

  std::vector<Field> fields;
  if (shapes.mostly(shapes.dates) ||
      (shapes.dates > 0 && shapes.mostly(shapes.dates + shapes.years))) {
    fields.push_back(derive(text, "date", Kind::date, "date_in({0})", "the date in {0}"));
  } else if (shapes.durations > 0 && shapes.durations * 3 >= shapes.cells) {
    fields.push_back(derive(text, "seconds", Kind::number, "seconds_in({0})", "the time in {0}"));
  } else if (shapes.mostly(shapes.numbers)) {
    fields.push_back(derive(text, "number", Kind::number, "number_in({0})", "the number in {0}"));
    fields.back().year = shapes.mostly(shapes.years);
    fields.back().mixed_units = shapes.units.size() > 1;
  } else if (shapes.mostly(shapes.bracketed)) {
    fields.push_back(
        derive(text, "last number", Kind::number, "last_number_in({0})", "the last number in {0}"));
  }
  if (shapes.mostly(shapes.scores) && !shapes.mostly(shapes.dates))
    fields.push_back(derive(text, "second score", Kind::number, "second_score_in({0})",
                            "the second number in {0}"));
  return fields;
}

}  // namespace rowsight

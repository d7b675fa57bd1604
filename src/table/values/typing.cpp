#include "table/values/typing.h"

#include <fmt/format.h>

#include <algorithm>

#include "table/values/number.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

/// Longer fractions are measurements, unless a currency says otherwise.
constexpr int most_money_decimals = 4;

constexpr std::string_view not_clock_words =
    " duration length elapsed runtime pace lap split gap score result set ratio odds verse record"
    " mark minutes mins mp toi ";
constexpr std::string_view clock_words =
    " start starts end ends departure departs arrival arrives open opens close closes kick kickoff"
    " clock sunrise sunset local ";

bool allows(const DateEvidence& dates, DateOrder order) {
  return dates.possible[static_cast<std::size_t>(order)];
}

/// Among 1,234 and 987, a cell such as 1,2345 is likelier a slip than proof of a decimal comma.
bool has_slip(const Survey& survey) {
  const auto& numbers = survey.numbers;
  return survey.kind == Kind::number && numbers.decisive > 0 &&
         numbers.decisive <= NumberEvidence::few_decisive &&
         numbers.ambiguous >= 4 * numbers.decisive &&
         (numbers.with_comma.scale > 3 || numbers.unmarked * 5 >= survey.filled);
}

/// The mark that the column's own cells force, or 0.
char forced_mark(const Survey& survey) {
  const auto& numbers = survey.numbers;
  if (survey.kind != Kind::number || has_slip(survey)) return 0;
  if (numbers.with_point.possible == numbers.with_comma.possible) return 0;
  return numbers.with_point.possible ? '.' : ',';
}

std::optional<DateOrder> forced_order(const Survey& survey) {
  if (survey.kind != Kind::date || !survey.dates.order_matters) return std::nullopt;
  const bool day_first = allows(survey.dates, DateOrder::dmy);
  const bool month_first = allows(survey.dates, DateOrder::mdy);
  if (day_first && month_first) return std::nullopt;
  return day_first ? DateOrder::dmy : month_first ? DateOrder::mdy : DateOrder::ymd;
}

/// What the columns that are forced agree on; `{}` when none is, or when they differ.
template <typename Choice>
Choice agreed(std::span<const Survey> surveys, Choice (*forced)(const Survey&)) {
  Choice common{};
  for (const auto& survey : surveys) {
    const auto choice = forced(survey);
    if (!choice) continue;
    if (common && common != choice) return {};
    common = choice;
  }
  return common;
}

Type number_type(const NumberEvidence& numbers, const NumberReading& reading) {
  if (numbers.infinite) return Type::real;
  if (reading.scale == 0 && reading.fits_bigint) return Type::bigint;
  const int digits = reading.whole_digits + reading.scale;
  const bool money = !numbers.unit.empty() && numbers.unit != "%";
  if ((reading.scale > most_money_decimals && !money) || digits > 30) return Type::real;
  return digits <= 18 ? Type::decimal : Type::wide_decimal;
}

bool are_clock_times(const Survey& survey, const std::string& name) {
  const auto& clocks = survey.clocks;
  if (clocks.certain) return true;
  if (has_word(name, not_clock_words)) return false;
  return has_word(name, clock_words) || (clocks.padded && clocks.daytime > 0) ||
         clocks.afternoon * 4 >= survey.filled - survey.markers;
}

class Typist {
 public:
  Typist(std::span<const Survey> surveys, const Sheet& sheet, const LoadOptions& options)
      : sheet_(sheet),
        options_(options),
        table_mark_(agreed(surveys, forced_mark)),
        table_order_(agreed(surveys, forced_order)) {}

  void choose(TypedColumn& column, const Survey& survey) {
    if (wanted_as_text(column.name)) return;
    if (has_slip(survey) && options_.decimal != "comma" && table_mark_ != ',')
      return explain_text(column, survey);
    if (survey.kind == Kind::number) choose_number(column, survey);
    if (survey.kind == Kind::date) choose_date(column, survey);
    if (survey.kind == Kind::clock && are_clock_times(survey, column.name)) {
      column.type = Type::time;
    }
    // Beside yes and no, "None" or "N/A" is a third answer.
    if (survey.kind == Kind::boolean && !(survey.yes_or_no && survey.markers > 0)) {
      column.type = Type::boolean;
    }
    if (survey.kind == Kind::text) explain_text(column, survey);
    if (column.type != Type::text && survey.markers > 0) {
      note(column,
           fmt::format("has {} read as missing, such as '{}' on {}; --text {} keeps the "
                       "column as written",
                       survey.markers == 1 ? "1 cell" : fmt::format("{} cells", survey.markers),
                       survey.first_marker.text, sheet_.place(survey.first_marker.line),
                       quoted(column)));
    }
  }

  std::vector<LoadNotice> notices;

 private:
  static std::string quoted(const TypedColumn& column) { return "'" + column.name + "'"; }

  void note(const TypedColumn& column, const std::string& clause) {
    notices.push_back({column.name, fmt::format("Column {} {}.", quoted(column), clause)});
  }

  [[nodiscard]] bool wanted_as_text(const std::string& name) const {
    return std::ranges::any_of(options_.text_columns, [&](const std::string& wanted) {
      return wanted == "*" || fold(wanted) == fold(name);
    });
  }

  void explain_text(const TypedColumn& column, const Survey& survey) {
    const auto sampled = std::min(survey.filled, Survey::sample_size);
    const auto number = read_any_number(Cell(survey.misfit.text));
    if (survey.sampled_values * 3 < sampled * 2 || (number && number->code)) return;
    note(column, fmt::format("is text, and sorts as text, because '{}' on {} does not fit its "
                             "other values; correct that cell to calculate with the column",
                             survey.misfit.text, sheet_.place(survey.misfit.line)));
  }

  /// For a column in which every mark could as well separate thousands as decimals.
  char guess_mark(const TypedColumn& column, const NumberEvidence& numbers) {
    char mark = '.';
    if (sheet_.delimiter == ';') {
      const bool groups_thousands = numbers.mark == '.' && numbers.unmarked > 0;
      mark = groups_thousands ? ',' : numbers.mark;
    }
    if (numbers.mark == ',' || sheet_.delimiter == ';' || sheet_.delimiter == '\t') {
      note(column, fmt::format("is ambiguous: a number like 1{}234 is read as {}; --decimal {} "
                               "reads it the other way",
                               numbers.mark, mark == numbers.mark ? "a fraction" : "thousands",
                               mark == '.' ? "comma" : "point"));
    }
    return mark;
  }

  char choose_mark(const TypedColumn& column, const Survey& survey) {
    if (has_slip(survey)) return ',';
    if (const char forced = forced_mark(survey)) return forced;
    if (survey.numbers.mark == 0) return '.';
    if (!options_.decimal.empty()) return options_.decimal == "comma" ? ',' : '.';
    return table_mark_ != 0 ? table_mark_ : guess_mark(column, survey.numbers);
  }

  void choose_number(TypedColumn& column, const Survey& survey) {
    const auto& numbers = survey.numbers;
    // Without a currency, a column of nothing but (1), (2), (3) numbers things.
    if (numbers.bracketed == survey.filled - survey.markers && numbers.unit.empty() &&
        numbers.mark == 0) {
      return;
    }
    column.decimal_mark = choose_mark(column, survey);
    const auto& reading = column.decimal_mark == '.' ? numbers.with_point : numbers.with_comma;
    column.type = number_type(numbers, reading);
    if (column.type != Type::real) column.scale = reading.scale;
    const double mean = reading.sum / static_cast<double>(survey.filled - survey.markers);
    if (mean > 25'000 && mean < 55'000 && has_word(column.name, " date datum fecha ")) {
      note(column, fmt::format("holds numbers that may be a spreadsheet's dates; in SQL, DATE "
                               "'1899-12-30' + floor(\"{}\")::INTEGER gives the days",
                               column.name));
    }
    if (numbers.unit == "%") {
      note(column, fmt::format("holds percentages, so 12.5% is 12.5; --text {} keeps the signs",
                               quoted(column)));
    }
  }

  DateOrder guess_order(const TypedColumn& column, const DateEvidence& dates) {
    const bool european = dates.dotted || sheet_.delimiter == ';' || table_mark_ == ',';
    const bool monthly = dates.starts_with_one && dates.ambiguous.starts_with('0');
    const auto order = table_order_ && allows(dates, *table_order_) ? *table_order_
                       : european || monthly                        ? DateOrder::dmy
                                                                    : DateOrder::mdy;
    if (dates.ambiguous.empty()) return order;
    const auto* read_as = order == DateOrder::dmy   ? "day first"
                          : order == DateOrder::mdy ? "month first"
                                                    : "year first";
    note(column, fmt::format("has ambiguous dates such as {}, read {}{}; --dates {} reads them {}",
                             dates.ambiguous, read_as,
                             order == table_order_ ? " like the table's other dates" : "",
                             order == DateOrder::dmy ? "mdy" : "dmy",
                             order == DateOrder::dmy ? "month first" : "day first"));
    return order;
  }

  DateOrder choose_order(const TypedColumn& column, const Survey& survey) {
    const auto wanted = options_.dates == "dmy"   ? DateOrder::dmy
                        : options_.dates == "mdy" ? DateOrder::mdy
                                                  : DateOrder::ymd;
    if (!options_.dates.empty() && allows(survey.dates, wanted)) return wanted;
    if (const auto forced = forced_order(survey)) return *forced;
    return guess_order(column, survey.dates);
  }

  void choose_date(TypedColumn& column, const Survey& survey) {
    const auto& dates = survey.dates;
    column.type = dates.has_time ? Type::timestamp : Type::date;
    if (dates.order_matters) column.date_order = choose_order(column, survey);
    if (dates.short_year) {
      const bool could_lead = dates.order_matters && allows(dates, DateOrder::ymd) &&
                              column.date_order != DateOrder::ymd;
      note(column,
           fmt::format("has two-digit years, read as 1950 to 2049; {}--text {} keeps them "
                       "as written",
                       could_lead ? "--dates ymd reads the year first, and " : "", quoted(column)));
    }
    if (dates.has_offset) {
      note(column, fmt::format("has times with zone offsets, converted to UTC; --text {} keeps "
                               "them as written",
                               quoted(column)));
    }
  }

  const Sheet& sheet_;
  const LoadOptions& options_;
  char table_mark_;
  std::optional<DateOrder> table_order_;
};

}  // namespace

std::vector<LoadNotice> choose_types(std::span<TypedColumn> columns,
                                     std::span<const Survey> surveys, const Sheet& sheet,
                                     const LoadOptions& options) {
  Typist typist(surveys, sheet, options);
  for (auto& column : columns) typist.choose(column, surveys[column.position]);
  return std::move(typist.notices);
}

}  // namespace rowsight::load

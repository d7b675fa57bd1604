#include "table/values/survey.h"

#include <algorithm>

#include "table/values/moment.h"
#include "table/values/number.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

void add(NumberReading& reading, const Number* number) {
  reading.possible = reading.possible && number != nullptr;
  if (!reading.possible) return;
  reading.scale = std::max(reading.scale, number->scale);
  reading.whole_digits = std::max(reading.whole_digits, number->whole_digits);
  reading.sum += number->to_double();
  if (number->whole_digits > 18) {
    const auto whole = number->scaled(0);
    if (!whole || *whole != static_cast<std::int64_t>(*whole)) reading.fits_bigint = false;
  }
}

/// False for dollars beside euros, and for 5% beside 0.05: those cannot be compared as numbers.
bool add_spelling(NumberEvidence& evidence, const Number& number) {
  if (number.code) return false;
  if (number.unit.empty()) {
    evidence.bare = evidence.bare || number.digits != 0;
  } else if (evidence.unit.empty()) {
    evidence.unit = number.unit;
  } else if (evidence.unit != number.unit) {
    return false;
  }
  if (number.mark != 0) evidence.mark = number.mark;
  evidence.unmarked += number.mark == 0 ? 1 : 0;
  evidence.bracketed += number.bracketed ? 1 : 0;
  evidence.infinite = evidence.infinite || number.infinite;
  return !evidence.bare || evidence.unit != "%";
}

/// Does for most cells of most files what `add_number` does, several times faster.
bool add_plain_number(NumberEvidence& evidence, Cell cell) {
  const auto number = read_plain_number(cell.text());
  if (!number || !evidence.with_point.possible || evidence.unit == "%") return false;
  if (number->has_point && evidence.with_comma.possible) return false;
  const double value = static_cast<double>(number->digits) /
                       static_cast<double>(PlainNumber::powers_of_ten[number->scale]);
  for (auto* reading : {&evidence.with_point, &evidence.with_comma}) {
    reading->scale = std::max(reading->scale, number->scale);
    reading->whole_digits = std::max(reading->whole_digits, number->whole_digits);
    reading->sum += value;
  }
  evidence.unmarked += number->has_point ? 0 : 1;
  evidence.bare = evidence.bare || number->digits != 0;
  return true;
}

void weigh_comma(NumberEvidence& evidence, Cell cell) {
  if (evidence.decisive <= NumberEvidence::few_decisive)
    ++(read_number(cell, '.') ? evidence.ambiguous : evidence.decisive);
}

bool add_number(NumberEvidence& evidence, Cell cell) {
  const auto with_point = evidence.with_point.possible ? read_number(cell, '.') : std::nullopt;
  const bool either_way = with_point && with_point->mark == 0;
  const auto with_comma =
      evidence.with_comma.possible && !either_way ? read_number(cell, ',') : std::nullopt;
  if (!with_point && !with_comma) return false;
  if (with_comma && with_comma->mark == ',') weigh_comma(evidence, cell);
  const Number* point = with_point ? &*with_point : nullptr;
  const Number* comma = with_comma ? &*with_comma : nullptr;
  add(evidence.with_point, point);
  add(evidence.with_comma, either_way ? point : comma);
  return add_spelling(evidence, with_point ? *with_point : *with_comma);
}

bool add_date(DateEvidence& evidence, Cell cell) {
  const auto moment = read_moment(cell.text());
  if (!moment) return false;
  evidence.short_year = evidence.short_year || moment->short_year;
  evidence.has_time = evidence.has_time || moment->time != 0 || moment->offset != 0;
  evidence.has_offset = evidence.has_offset || moment->offset != 0;
  if (moment->order) return moment->day(*moment->order).has_value();

  for (const auto order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    bool& possible = evidence.possible[static_cast<std::size_t>(order)];
    possible = possible && moment->day(order);
  }
  evidence.order_matters = true;
  evidence.dotted = moment->separator == '.';
  evidence.starts_with_one = evidence.starts_with_one && moment->parts[0] == 1;
  if (evidence.ambiguous.empty() && moment->parts[0] != moment->parts[1]) {
    evidence.ambiguous = cell.text();
  }
  return std::ranges::count(evidence.possible, true) > 0;
}

bool add_clock(ClockEvidence& evidence, Cell cell) {
  const auto clock = read_clock(cell.text());
  if (!clock) return false;
  evidence.certain = evidence.certain || clock->meridiem || cell.origin() == Origin::stored;
  evidence.padded = evidence.padded && clock->padded;
  evidence.afternoon += clock->micros >= 13 * micros_per_hour ? 1 : 0;
  evidence.daytime += clock->micros >= 6 * micros_per_hour ? 1 : 0;
  return true;
}

Example example(Cell cell, std::int64_t line) {
  return {line, one_line(abbreviate(cell.text(), 40))};
}

}  // namespace

void Survey::examine(Cell cell, std::int64_t line) {
  if (++filled <= sample_size) {
    const auto own = kind == Kind::text || kind == Kind::missing ? kind_of(cell) : kind;
    sampled_length = std::max(sampled_length, cell.text().size());
    sampled_values += own == Kind::number || own == Kind::date ? 1 : 0;
  }
  if (kind == Kind::missing) {
    kind = kind_of(cell);
    if (kind == Kind::text) misfit = example(cell, line);
  }
  if (kind == Kind::text) return;
  if (const auto before = numbers.decisive; fits(cell)) {
    if (before == 0 && numbers.decisive > 0) misfit = example(cell, line);
    return;
  }
  if (!is_missing_marker(cell.text())) {
    kind = Kind::text;
    misfit = example(cell, line);
    if (filled <= sample_size && kind_of(cell) == Kind::text) --sampled_values;
  } else if (++markers == 1) {
    first_marker = example(cell, line);
  }
}

bool Survey::fits(Cell cell) {
  switch (kind) {
    case Kind::number:
      return add_plain_number(numbers, cell) || add_number(numbers, cell);
    case Kind::date:
      return add_date(dates, cell);
    case Kind::clock:
      return add_clock(clocks, cell);
    case Kind::boolean:
      if (!read_boolean(cell.text())) return false;
      yes_or_no = yes_or_no || cell.text().size() <= 3;
      return true;
    default:
      return false;
  }
}

}  // namespace rowsight::load

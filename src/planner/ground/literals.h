#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/ground/question.h"
#include "profile/field.h"

namespace rowsight {

enum class Unit : std::uint8_t {
  number,
  year,
  half,
  quarter,
  month,
  year_month,
  month_day,
  date,
  weekday,
  weekend,
  hour,
  clock,
  seconds
};

/// A number, date or time that the question gives. Literals overlap: "4 July 2012" is a date,
/// and also holds a month, a year and two numbers.
struct Literal : Phrase {
  Unit unit = Unit::number;
  std::string sql;
  double value = 0;  ///< For the units that are numbers.
  bool ordinal = false;
};

std::vector<Literal> find_literals(const Question& question);

std::string_view unit_name(Unit unit);

/// The field as SQL that can be compared with literals of the unit; nothing if it cannot.
std::optional<std::string> in_unit(const Field& field, Unit unit);

}  // namespace rowsight

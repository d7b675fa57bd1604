#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/sheet.h"
#include "table/values/moment.h"
#include "table/values/survey.h"

namespace rowsight::load {

enum class Type : std::uint8_t {
  text,
  boolean,
  bigint,
  decimal,       ///< Up to 18 digits.
  wide_decimal,  ///< Up to 38.
  real,
  date,
  timestamp,
  time
};

/// How to read the cells of one column.
struct TypedColumn {
  std::size_t position = 0;  ///< In the sheet's rows.
  std::string name;
  Type type = Type::text;
  int scale = 0;
  char decimal_mark = '.';
  DateOrder date_order = DateOrder::mdy;

  bool operator==(const TypedColumn&) const = default;
};

/// Gives each column, which has its position and name, the narrowest type that holds every one of
/// its values. What a column cannot settle is taken from the others. Returns the guesses made.
std::vector<LoadNotice> choose_types(std::span<TypedColumn> columns,
                                     std::span<const Survey> surveys, const Sheet& sheet,
                                     const LoadOptions& options);

}  // namespace rowsight::load

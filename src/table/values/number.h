#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "table/sheet.h"

namespace rowsight::load {

using Int128 = __int128;

/// Exactly `digits` / 10^`scale`, and how it was spelled.
struct Number {
  Int128 digits = 0;
  int scale = 0;          ///< Without zeros at the fraction's end; negative for 1e30.
  int whole_digits = 0;   ///< How many stand before the decimal mark.
  std::string_view unit;  ///< A currency or "%"; static text.
  char mark = 0;          ///< The last point or comma in it, whatever that meant.
  bool bracketed = false;
  bool scientific = false;
  bool infinite = false;  ///< `digits` has the sign.
  bool code = false;      ///< Spelled like an identifier, not a quantity: 007, +4915112345678.

  [[nodiscard]] double to_double() const;
  /// The value times 10^`wanted_scale`; nothing unless that is whole and has at most 38 digits.
  [[nodiscard]] std::optional<Int128> scaled(int wanted_scale) const;
};

/// Reads "-1,234.5", "(12,50 €)", "8%", "1e-3" and the like. `decimal_mark` is '.' or ','.
std::optional<Number> read_number(Cell cell, char decimal_mark);

/// With a decimal point if that is possible, else with a decimal comma.
std::optional<Number> read_any_number(Cell cell);

}  // namespace rowsight::load

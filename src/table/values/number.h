#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "table/sheet.h"
#include "table/values/text.h"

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

/// A number as programs write it, such as -12.5, in at most 15 digits.
struct PlainNumber {
  std::int64_t digits = 0;
  int whole_digits = 0;
  int scale = 0;  ///< As in `Number`.
  bool has_point = false;

  static constexpr std::array<std::int64_t, 19> powers_of_ten = [] {
    std::array<std::int64_t, 19> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
  }();
};

/// A shortcut for the cells of large files. Where it gives a number, `read_number` with a decimal
/// point gives the same.
[[gnu::always_inline]] inline std::optional<PlainNumber> read_plain_number(std::string_view text) {
  const bool negative = take_prefix(text, "-");
  if (text.empty() || text.size() > 15) return std::nullopt;
  PlainNumber number;
  std::size_t at = 0;
  const auto take_digits = [&] {
    const auto start = at;
    for (; at < text.size() && is_digit(text[at]); ++at) {
      number.digits = number.digits * 10 + (text[at] - '0');
    }
    return static_cast<int>(at - start);
  };
  number.whole_digits = take_digits();
  if (number.whole_digits == 0 || (text[0] == '0' && number.whole_digits > 1)) return std::nullopt;
  if (at < text.size()) {
    number.has_point = text[at++] == '.';
    number.scale = take_digits();
    if (!number.has_point || number.scale == 0 || at < text.size()) return std::nullopt;
    for (; number.scale > 0 && number.digits % 10 == 0; --number.scale) number.digits /= 10;
  }
  if (negative) number.digits = -number.digits;
  return number;
}

/// With a decimal point if that is possible, else with a decimal comma.
std::optional<Number> read_any_number(Cell cell);

}  // namespace rowsight::load

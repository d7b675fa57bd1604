#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rowsight::load {

/// What a cell's number format says that its number means.
struct NumberFormat {
  enum class Meaning : std::uint8_t { number, percent, date, time, duration };

  static NumberFormat built_in(int id);
  /// From a format code such as `dd/mm/yyyy` or `0.0%`.
  static NumberFormat custom(std::string_view code);

  /// The stored number as the loader's text: an ISO date, "12.5%", a code with its zeros, or the
  /// number to Excel's 15 digits.
  [[nodiscard]] std::string spell(std::string_view stored, bool counts_from_1904) const;

  Meaning meaning = Meaning::number;
  std::size_t zeros = 0;  ///< The width that `00000` pads a whole number to.
};

}  // namespace rowsight::load

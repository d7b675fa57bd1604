#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace rowsight {

struct NumberInText {
  /// In bytes. The span takes in a sign, a currency symbol, a scale ("million") and "%".
  std::size_t offset = 0;
  std::size_t size = 0;
  double value = 0;
  bool ordinal = false;  ///< "third", "21st".
};

/// Every number in the text, in order, in digits or English words: "1,234", "1.234,5", "-3.5%"
/// (which is -3.5), "$1.2 million", "40k", "two hundred and five", "a dozen". A dash or slash
/// between digits separates two numbers ("106-96"); digits that end a word ("B52") are none.
std::vector<NumberInText> find_numbers(std::string_view text);

/// The first of `find_numbers`.
std::optional<double> parse_number(std::string_view text);

}  // namespace rowsight

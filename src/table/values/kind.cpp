#include "table/values/kind.h"

#include <algorithm>

#include "table/values/moment.h"
#include "table/values/number.h"
#include "table/values/text.h"

namespace rowsight::load {

Kind kind_of(Cell cell) {
  const auto text = cell.text();
  if (text.empty()) return Kind::missing;
  if (read_any_number(cell)) return Kind::number;
  if (read_boolean(text)) return Kind::boolean;
  if (is_missing_marker(text)) return Kind::missing;
  if (read_clock(text)) return Kind::clock;
  if (std::ranges::any_of(text.substr(0, 32), is_digit) && read_moment(text)) return Kind::date;
  return Kind::text;
}

bool is_year(Cell cell) {
  const auto text = cell.text();
  return text.size() == 4 && std::ranges::all_of(text, is_digit) && text >= "1800" && text < "2100";
}

std::optional<bool> read_boolean(std::string_view text) {
  if (text.size() > 5) return std::nullopt;
  const auto pack = [](std::string_view word) {
    std::uint64_t letters = 0;
    for (const unsigned char c : word) letters = letters << 8U | c | 0x20U;
    return letters;
  };
  const auto word = pack(text);
  const bool truth = (word == pack("true")) | (word == pack("yes"));
  if (truth | (word == pack("false")) | (word == pack("no"))) return truth;
  return std::nullopt;
}

}  // namespace rowsight::load

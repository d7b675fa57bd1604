#include "table/formats/xlsx_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

using Meaning = NumberFormat::Meaning;

constexpr std::int64_t millis_per_day = 86'400'000;
constexpr double last_serial = 2'958'465;  // 31 December 9999.

/// The code's first section in lower case, without literals, colours and locales. The bracket of
/// an elapsed time, `[h]`, stays as `[`.
std::string symbols_of(std::string_view code) {
  std::string symbols;
  for (std::size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
    if (code[i] == '"' || code[i] == '[') {
      const auto end = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
      if (code[i] == '[' && is_one_of(code.substr(i + 1, end - i - 1), " h hh m mm s ss ")) {
        symbols += '[';
      }
      i = end;
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else {
      symbols += code[i];
    }
  }
  return ascii_lower(symbols);
}

std::string spell_time(std::int64_t millis) {
  const auto seconds = millis / 1000;
  auto text = fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  return millis % 1000 == 0 ? text : fmt::format("{}.{:03}", text, millis % 1000);
}

std::string spell_date(std::int64_t millis, bool counts_from_1904) {
  namespace chrono = std::chrono;
  auto days = millis / millis_per_day;
  // The 1900 system counts a 29 February 1900 that never was.
  if (!counts_from_1904 && days < 60) ++days;
  const chrono::sys_days start =
      counts_from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
  const chrono::year_month_day date = start + chrono::days(days);
  auto text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                          static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return millis % millis_per_day == 0 ? text : text + " " + spell_time(millis % millis_per_day);
}

}  // namespace

NumberFormat NumberFormat::built_in(int id) {
  const auto within = [id](int low, int high) { return id >= low && id <= high; };
  if (within(9, 10)) return {Meaning::percent};
  if (within(18, 21) || within(32, 33)) return {Meaning::time};
  if (within(14, 22) || within(27, 36) || within(50, 58)) return {Meaning::date};
  return {within(45, 47) ? Meaning::duration : Meaning::number};
}

NumberFormat NumberFormat::custom(std::string_view code) {
  const auto symbols = symbols_of(code);
  const auto has = [&](std::string_view any) { return symbols.find_first_of(any) != symbols.npos; };
  if (has("[")) return {Meaning::duration};
  if (has("%")) return {Meaning::percent};
  if (has("#?") || symbols.starts_with('0')) {
    const bool only_zeros = symbols.find_first_not_of('0') == std::string::npos;
    return {Meaning::number, only_zeros && symbols.size() <= 30 ? symbols.size() : 0};
  }
  if (has("yd") || (has("m") && !has("hs"))) return {Meaning::date};
  return {has("h") ? Meaning::time : has("s") ? Meaning::duration : Meaning::number};
}

std::string NumberFormat::spell(std::string_view stored, bool counts_from_1904) const {
  if (meaning == Meaning::number && std::ranges::all_of(stored, is_digit)) {
    return std::string(zeros - std::min(zeros, stored.size()), '0').append(stored);
  }
  double value = 0;
  if ((meaning == Meaning::number && stored.size() <= 15) ||
      std::from_chars(stored.data(), stored.data() + stored.size(), value).ec != std::errc()) {
    return std::string(stored);
  }
  if (meaning == Meaning::percent) return fmt::format("{:.15g}%", value * 100);
  if (meaning == Meaning::number || !(value >= 0 && value <= last_serial)) {
    return fmt::format("{:.15g}", value);
  }
  const auto millis = std::llround(value * millis_per_day);
  const bool is_date = meaning == Meaning::date ? value >= 1 || counts_from_1904
                                                : meaning == Meaning::time && value > 366;
  return is_date ? spell_date(millis, counts_from_1904) : spell_time(millis);
}

}  // namespace rowsight::load

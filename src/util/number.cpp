#include "util/number.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <utility>

#include "util/text.h"

namespace rowsight {
namespace {

using Symbols = std::initializer_list<std::string_view>;
const Symbols minus_signs = {"-", "−", "–"};
const Symbols currencies = {"$", "€", "£", "¥", "₹"};
const Symbols narrow_spaces = {"\u00a0", "\u202f", "\u2009"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }

/// A position in lower-case text.
struct Cursor {
  std::string_view text;
  std::size_t at = 0;

  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at + ahead < text.size() ? text[at + ahead] : '\0';
  }
  bool skip(Symbols symbols) {
    const auto* found = std::ranges::find_if(
        symbols, [&](auto symbol) { return text.substr(at).starts_with(symbol); });
    if (found == symbols.end()) return false;
    at += found->size();
    return true;
  }
  std::string_view take(bool (*wanted)(char)) {
    const auto begin = at;
    while (wanted(peek())) ++at;
    return text.substr(begin, at - begin);
  }
};

struct Word {
  double value = 0;
  bool ordinal = false;
  bool scale = false;  ///< It multiplies what stands before it.
};

const Word* number_word(std::string_view word) {
  static const auto words = [] {
    std::map<std::string, Word, std::less<>> all = {
        {"dozen", {12, false, true}},     {"hundred", {1e2, false, true}},
        {"thousand", {1e3, false, true}}, {"million", {1e6, false, true}},
        {"billion", {1e9, false, true}},  {"trillion", {1e12, false, true}}};
    const auto add = [&](std::string_view list, double value, bool ordinal) {
      for (const auto& name : split(list, " ")) {
        all[name] = {value, ordinal};
        value += value < 20 ? 1 : 10;
      }
    };
    add("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
        "eighty ninety",
        0, false);
    add("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
        "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth "
        "thirtieth",
        1, true);
    return all;
  }();
  const auto found = words.find(word);
  return found == words.end() ? nullptr : &found->second;
}

/// Takes every further group of exactly three digits that follows one of `separators`.
std::string take_groups(Cursor& cursor, Symbols separators) {
  std::string digits;
  for (auto next = cursor; next.skip(separators); cursor = next) {
    const auto group = next.take(is_digit);
    if (group.size() != 3) break;
    digits += group;
  }
  return digits;
}

/// The digits with their separators, rewritten plainly: "1,234.5" and "1.234,5" give "1234.5".
std::string take_digits(Cursor& cursor) {
  const bool in_list =
      cursor.at > 1 && cursor.text[cursor.at - 1] == ',' && is_digit(cursor.text[cursor.at - 2]);
  std::string digits(cursor.take(is_digit));
  if (!digits.empty() && digits.size() <= 3 && digits[0] != '0') {
    auto dotted = cursor;
    const auto groups = take_groups(dotted, {"."});
    if (groups.size() > 3 ||
        (!groups.empty() && dotted.peek() == ',' && is_digit(dotted.peek(1)))) {
      cursor = dotted;
      digits += groups;
    } else {
      digits += take_groups(cursor, narrow_spaces);
      digits += take_groups(cursor, {","});
    }
  }
  auto next = cursor;
  const bool comma = next.peek() == ',';
  if (!next.skip({".", ","})) return digits;
  const auto fraction = next.take(is_digit);
  const bool list = in_list || (next.peek() == ',' && is_digit(next.peek(1))) ||
                    (fraction.size() > 2 && digits != "0");
  if (fraction.empty() || (comma && list)) return digits;
  cursor = next;
  return digits + "." + std::string(fraction);
}

/// A bare "m" or "b" is a scale only after an amount of money: "5m" may be metres.
double take_scale(Cursor& cursor, bool money) {
  auto next = cursor;
  const bool spaced = next.skip({" ", "-", "\u00a0"});
  const auto word = next.take(is_letter);
  double scale = 1;
  if (const auto* known = number_word(word); known != nullptr && known->scale) scale = known->value;
  if (word == "k" && (money || !spaced)) scale = 1e3;
  if (word == "mn" || (money && (word == "m" || word == "mm" || word == "mil"))) scale = 1e6;
  if (word == "bn" || (money && word == "b")) scale = 1e9;
  if (scale != 1) cursor = next;
  return scale;
}

/// The fraction in "two and a half".
double take_fraction(Cursor& cursor) {
  if (cursor.skip({" and a half", "-and-a-half"})) return 0.5;
  if (cursor.skip({" and a quarter", "-and-a-quarter"})) return 0.25;
  return cursor.skip({" and three quarters"}) ? 0.75 : 0;
}

std::optional<NumberInText> read_digits(Cursor cursor, bool may_be_signed) {
  NumberInText number{.offset = cursor.at};
  bool negative = may_be_signed && cursor.skip(minus_signs);
  const bool money = cursor.skip(currencies);
  negative = negative || (money && cursor.skip(minus_signs));
  const bool bare_fraction =
      (may_be_signed || money) && cursor.peek() == '.' && is_digit(cursor.peek(1));
  if (!is_digit(cursor.peek()) && !bare_fraction) return std::nullopt;
  const auto digits = take_digits(cursor);
  if (auto next = cursor; next.skip({"st", "nd", "rd", "th"}) && !is_letter(next.peek())) {
    number.ordinal = true;
    cursor = next;
  }
  std::istringstream stream(digits);
  stream.imbue(std::locale::classic());
  long double value = 0;  // Wide, so that 1.1 million is rounded once.
  stream >> value;
  if (!number.ordinal) value += take_fraction(cursor);
  number.value = static_cast<double>((negative ? -value : value) * take_scale(cursor, money));
  cursor.skip({"%", " %"});
  number.size = cursor.at - number.offset;
  return number;
}

std::optional<NumberInText> read_words(Cursor cursor) {
  constexpr double unlimited = 1e3;
  NumberInText number{.offset = cursor.at};
  const bool negative = cursor.skip({"minus "});
  const bool half = cursor.skip({"half a "});
  const bool article = half || cursor.skip({"a "});
  double total = 0;
  double group = half ? 0.5 : 0;          // The part below a thousand.
  double room = article ? 0 : unlimited;  // The next word to add must be smaller than this.
  while (const auto* word = number_word(cursor.take(is_letter))) {
    if (word->scale) {
      group = (group == 0 ? 1 : group) * word->value;
      if (word->value >= unlimited) total += std::exchange(group, 0);
      room = word->value < 100 ? 0 : unlimited;
    } else {
      if (word->value >= room) break;
      group += word->value;
      room = word->value >= 20 ? 10 : 0;
      if (!word->ordinal) group += take_fraction(cursor);
    }
    number.size = cursor.at - number.offset;
    number.ordinal = word->ordinal;
    if (word->ordinal || !((word->scale && cursor.skip({" and "})) || cursor.skip({" ", "-"})))
      break;
  }
  if (number.size == 0) return std::nullopt;
  number.value = negative ? -(total + group) : total + group;
  return number;
}

}  // namespace

std::vector<NumberInText> find_numbers(std::string_view text) {
  const auto lower = ascii_lower(text);
  std::vector<NumberInText> numbers;
  std::size_t last_end = 0;
  for (Cursor cursor{lower}; cursor.at < lower.size();) {
    const char before = cursor.at > 0 ? lower[cursor.at - 1] : ' ';
    const bool joined = is_letter(before) || before == '.' || before == '-' ||
                        (cursor.at == last_end && last_end > 0);
    const auto number = is_letter(cursor.peek())
                            ? read_words(cursor)
                            : read_digits(cursor, !joined && !is_digit(before));
    if (number) {
      numbers.push_back(*number);
      cursor.at = last_end = number->offset + number->size;
    } else if (is_letter(cursor.peek())) {
      cursor.take([](char c) { return is_letter(c) || is_digit(c); });
    } else {
      ++cursor.at;
    }
  }
  return numbers;
}

std::optional<double> parse_number(std::string_view text) {
  const auto numbers = find_numbers(text);
  if (numbers.empty()) return std::nullopt;
  return numbers.front().value;
}

}  // namespace rowsight

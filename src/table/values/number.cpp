#include "table/values/number.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "table/values/text.h"

namespace rowsight::load {
namespace {

constexpr int most_digits = 38;

constexpr auto powers_of_ten = [] {
  std::array<Int128, most_digits + 1> powers{1};
  for (int i = 1; i <= most_digits; ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

constexpr auto currencies = std::to_array<std::string_view>(
    {"$",   "€",   "£",   "¥",   "￥",  "₹",   "₩",   "₽",   "₺",   "₪",   "₫",   "₱",   "₦",
     "฿",   "₴",   "元",  "円",  "zł",  "Kč",  "kr.", "kr",  "Rs.", "US$", "CA$", "AU$", "NZ$",
     "HK$", "R$",  "A$",  "C$",  "S$",  "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "CNY",
     "INR", "SEK", "NOK", "DKK", "PLN", "CZK", "BRL", "MXN", "NZD", "ZAR", "SGD", "HKD"});
constexpr auto minus_signs = std::to_array<std::string_view>({"-", "−", "–"});
constexpr auto spaces = std::to_array<std::string_view>({" ", "\u00a0", "\u202f", "\u2009"});
constexpr auto apostrophes = std::to_array<std::string_view>({"'", "’"});

using Take = bool (*)(std::string_view&, std::string_view);

std::string_view take_any(std::string_view& text, std::span<const std::string_view> choices,
                          Take take = take_prefix) {
  for (const auto choice : choices) {
    if (take(text, choice)) return choice;
  }
  return {};
}

/// Takes signs, brackets and the unit from around the digits. False if they make no sense.
bool take_affixes(std::string_view& text, Number& number, bool& negative) {
  const auto take_unit = [&](Take take) {
    take_any(text, spaces, take);
    if (number.unit.empty()) number.unit = take_any(text, currencies, take);
    if (number.unit.empty() && take == take_suffix && take(text, "%")) number.unit = "%";
    while (!take_any(text, spaces, take).empty()) continue;
  };
  take_unit(take_prefix);
  take_unit(take_suffix);
  if (text == "-" && !number.unit.empty()) text = "0";  // The accounting format's zero.
  number.bracketed = take_prefix(text, "(");
  if (number.bracketed && !take_suffix(text, ")")) return false;
  negative = number.bracketed || !take_any(text, minus_signs).empty();
  if (!negative && take_prefix(text, "+")) {
    number.code = text.size() >= 9 && text.find_first_of(".,") == std::string_view::npos;
  }
  // Ledgers write "12.50-", but "2005-" is the start of a range.
  if (!negative && text.find_first_of(".,") != std::string_view::npos) {
    negative = take_suffix(text, "-");
  }
  take_unit(take_prefix);
  take_unit(take_suffix);
  return !text.empty();
}

/// Appends a run of digits to the number and returns its length; -1 when there are too many.
int take_digits(std::string_view& text, Number& number) {
  std::size_t count = 0;
  std::uint64_t run = 0;
  for (; count < text.size() && count < 18 && is_digit(text[count]); ++count) {
    run = run * 10 + (text[count] - '0');
  }
  if (number.digits >= powers_of_ten[most_digits - count]) return -1;
  number.digits = number.digits * powers_of_ten[count] + run;
  text.remove_prefix(count);
  if (count < 18) return static_cast<int>(count);
  const int more = text.size() > 400 ? -1 : take_digits(text, number);
  return more < 0 ? more : 18 + more;
}

/// The groups after the first in 1,234,567, 1 234 567 or India's 12,34,567.
bool take_groups(std::string_view& text, Number& number, char group_mark) {
  auto rest = text;
  std::string_view separator(&group_mark, 1);
  if (!rest.starts_with(separator)) separator = take_any(rest, spaces);
  if (separator.empty()) separator = take_any(rest, apostrophes);
  if (separator.empty()) return true;
  if (number.digits == 0 || number.whole_digits > 3) return false;
  if (separator[0] == group_mark) number.mark = group_mark;
  bool pairs_allowed = separator == "," && number.whole_digits <= 2;
  int length = 0;
  while (take_prefix(text, separator)) {
    length = take_digits(text, number);
    if (length != 3 && (length != 2 || !pairs_allowed)) return false;
    pairs_allowed = pairs_allowed && length == 2;
    number.whole_digits += length;
  }
  return length == 3;
}

bool take_exponent(std::string_view& text, Number& number) {
  if (!take_prefix(text, "e") && !take_prefix(text, "E")) return false;
  take_prefix(text, "+");
  int exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc() || end != text.data() + text.size()) return false;
  if (exponent < -324 || exponent > 309 - number.whole_digits) return false;
  number.scale -= exponent;
  number.whole_digits += exponent;
  number.scientific = true;
  return true;
}

bool read_unsigned(std::string_view text, char decimal_mark, Number& number) {
  const bool starts_with_zero = text[0] == '0';
  number.whole_digits = take_digits(text, number);
  if (number.whole_digits < 0) return false;
  number.code = number.code || (starts_with_zero && number.whole_digits > 1);
  if (text.empty()) return true;
  if (text[0] != decimal_mark && !take_groups(text, number, decimal_mark == '.' ? ',' : '.')) {
    return false;
  }
  if (text.starts_with(decimal_mark)) {
    text.remove_prefix(1);
    number.mark = decimal_mark;
    number.scale = take_digits(text, number);
    if (number.scale <= 0) return false;
  } else if (number.whole_digits == 0) {
    return false;
  }
  return text.empty() || take_exponent(text, number);
}

bool fits_64_bits(Int128 digits) { return digits == static_cast<std::int64_t>(digits); }

void drop_fraction_zeros(Number& number) {
  const auto drop = [&](auto digits) {
    for (; number.scale > 0 && digits % 10 == 0; --number.scale) digits /= 10;
    number.digits = digits;
  };
  if (fits_64_bits(number.digits)) return drop(static_cast<std::int64_t>(number.digits));
  drop(number.digits);
}

/// Full-width digits and punctuation, as East Asian keyboards type them, made ASCII.
std::string narrow(std::string_view text) {
  std::string ascii;
  while (!text.empty()) {
    if (text.size() >= 3 && take_prefix(text, "\xef\xbc")) {
      ascii += static_cast<char>((text[0] & 0x3f) + ' ');
    } else {
      ascii += text[0];
    }
    text.remove_prefix(1);
  }
  return ascii;
}

bool read_decorated(std::string_view text, char decimal_mark, Number& number) {
  if (text.size() > 80) return false;
  std::string narrowed;
  if (!is_ascii(text)) text = narrowed = narrow(text);
  bool negative = false;
  if (!take_affixes(text, number, negative)) return false;
  number.infinite = !is_digit(text[0]) && is_one_of(text, " inf infinity ∞ ");
  if (number.infinite) {
    number.digits = 1;
  } else if (!read_unsigned(text, decimal_mark, number)) {
    return false;
  }
  if (negative) number.digits = -number.digits;
  return true;
}

}  // namespace

double Number::to_double() const {
  if (infinite) return digits < 0 ? -HUGE_VAL : HUGE_VAL;
  // Both operands are exact doubles here, so the quotient is rounded correctly.
  constexpr Int128 exact = Int128{1} << 53;
  if (digits > -exact && digits < exact && scale >= 0 && scale <= 18) {
    return static_cast<double>(static_cast<std::int64_t>(digits)) /
           static_cast<double>(static_cast<std::int64_t>(powers_of_ten[scale]));
  }
  std::array<char, 64> spelled{};
  const char* end = fmt::format_to(spelled.data(), "{}e{}", digits, -scale);
  double value = scale > 0 ? 0 : HUGE_VAL * (digits < 0 ? -1 : 1);  // Stays when out of range.
  std::from_chars(spelled.data(), end, value);
  return value;
}

std::optional<Int128> Number::scaled(int wanted_scale) const {
  const int shift = wanted_scale - scale;
  if (infinite || shift < 0 || shift > most_digits) return std::nullopt;
  if ((digits < 0 ? -digits : digits) >= powers_of_ten[most_digits - shift]) return std::nullopt;
  return digits * powers_of_ten[shift];
}

std::optional<Number> read_number(Cell cell, char decimal_mark) {
  std::optional<Number> number(std::in_place);
  const auto text = cell.text();
  if (cell.origin() == Origin::stored) decimal_mark = '.';
  const bool read = !text.empty() && (is_digit(text.front()) && is_digit(text.back())
                                          ? read_unsigned(text, decimal_mark, *number)
                                          : read_decorated(text, decimal_mark, *number));
  if (read) {
    drop_fraction_zeros(*number);
    if (cell.origin() == Origin::stored) number->mark = 0;
    if (!number->scientific && number->scale == 0 && number->mark == 0 &&
        !fits_64_bits(number->digits)) {
      number->code = true;
    }
  } else {
    number.reset();
  }
  return number;
}

std::optional<Number> read_any_number(Cell cell) {
  const auto number = read_number(cell, '.');
  return number ? number : read_number(cell, ',');
}

}  // namespace rowsight::load

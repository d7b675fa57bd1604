#include "table/values/moment.h"

#include <chrono>

#include "table/values/text.h"

namespace rowsight::load {
namespace {

/// English, German, French, Spanish, Italian, Portuguese and Dutch.
constexpr std::array<std::string_view, 12> month_names = {
    " jan january januar janv janvier ene enero gen gennaio janeiro januari ",
    " feb february februar févr février febrero febbraio fev fevereiro februari ",
    " mar march mär märz mrz mars marzo março mrt maart ",
    " apr april avr avril abr abril aprile ",
    " may mai mayo mag maggio maio mei ",
    " jun june juni juin junio giu giugno junho ",
    " jul july juli juil juillet julio lug luglio julho ",
    " aug august août ago agosto augustus ",
    " sep sept september septembre septiembre set settembre setembro ",
    " oct october okt oktober octobre octubre ott ottobre out outubro ",
    " nov november novembre noviembre novembro ",
    " dec december dez dezember déc décembre dic diciembre dicembre dezembro "};

constexpr std::string_view weekday_names =
    " mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday sun"
    " sunday ";

struct Digits {
  int value = 0;
  int count = 0;
};

Digits take_digits(std::string_view& text, int most) {
  Digits digits;
  for (; digits.count < most && !text.empty() && is_digit(text[0]); ++digits.count) {
    digits.value = digits.value * 10 + (text[0] - '0');
    text.remove_prefix(1);
  }
  return digits;
}

void skip(std::string_view& text, std::string_view characters) {
  do {
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  } while (take_prefix(text, "\u00a0") || take_prefix(text, "\u202f"));
}

/// Takes the next word if it is in the list.
bool take_word(std::string_view& text, std::string_view list) {
  const auto word = text.substr(0, text.find_first_of(" ,./-0123456789\xc2"));
  return is_one_of(word, list) && take_prefix(text, word);
}

int take_month(std::string_view& text) {
  for (int month = 1; month <= 12; ++month) {
    if (take_word(text, month_names[month - 1])) return month;
  }
  return 0;
}

bool take_numeric_date(std::string_view& text, Moment& moment) {
  const auto first = take_digits(text, 4);
  if (first.count == 0 || text.empty()) return false;
  const bool cjk = take_prefix(text, "年");
  moment.separator = cjk ? '-' : text[0];
  if (moment.separator != '-' && moment.separator != '/' && moment.separator != '.') return false;
  const auto take_separator = [&] {
    if (!text.starts_with(moment.separator)) return false;
    text.remove_prefix(moment.separator == '.' && text.starts_with(". ") ? 2 : 1);
    return true;
  };
  if (!cjk) take_separator();
  const auto second = take_digits(text, 2);
  if (second.count == 0 || !(cjk ? take_prefix(text, "月") : take_separator())) return false;
  const auto third = take_digits(text, 4);
  moment.parts = {first.value, second.value, third.value};
  if (first.count == 4) {
    moment.order = DateOrder::ymd;
    return third.count >= 1 && third.count <= 2 && (!cjk || take_prefix(text, "日"));
  }
  moment.short_year = third.count == 2;
  // 1.2.10 is a version and 9-3-11 a team's record.
  const bool datelike = moment.separator == '/' || (first.count == 2 && second.count == 2);
  return !cjk && first.count <= 2 && (third.count == 4 || (moment.short_year && datelike));
}

/// A shortcut for the commonest spelling, 2024-01-31.
bool take_iso_date(std::string_view& text, Moment& moment) {
  if (text.size() < 10 || text[4] != '-' || text[7] != '-') return false;
  for (const int at : {0, 1, 2, 3, 5, 6, 8, 9}) {
    if (!is_digit(text[at])) return false;
  }
  const auto pair = [&](int at) { return (text[at] - '0') * 10 + (text[at + 1] - '0'); };
  moment = {{pair(0) * 100 + pair(2), pair(5), pair(8)}, DateOrder::ymd, '-'};
  text.remove_prefix(10);
  return true;
}

bool take_named_date(std::string_view& text, Moment& moment) {
  const auto skip_filler = [&] {
    skip(text, " ,./-");
    if (take_word(text, " st nd rd th er of de ")) skip(text, " ,");
    if (take_word(text, " of ")) skip(text, " ");
  };
  if (take_word(text, weekday_names)) skip_filler();
  auto day = take_digits(text, 4);
  if (day.count > 0) skip_filler();
  const int month = take_month(text);
  if (month == 0) return false;
  skip_filler();
  if (day.count == 0) {
    day = take_digits(text, 2);
    if (text.empty() || is_digit(text[0])) return false;
    skip_filler();
  }
  auto year = take_digits(text, 4);
  if (day.count == 4) std::swap(day, year);
  moment = {.parts = {day.value, month, year.value},
            .order = DateOrder::dmy,
            .short_year = year.count == 2};
  return day.count >= 1 && day.count <= 2 && (year.count == 2 || year.count == 4);
}

std::int64_t take_fraction(std::string_view& text) {
  auto fraction = take_digits(text, 6);
  for (; fraction.count < 6; ++fraction.count) fraction.value *= 10;
  take_digits(text, 3);
  return fraction.value;
}

std::optional<Clock> take_clock(std::string_view& text) {
  auto hour = take_digits(text, 2);
  if (hour.count == 0 || hour.value > 23) return std::nullopt;
  Clock clock{.padded = hour.count == 2};
  int fields = 0;
  for (std::int64_t unit = micros_per_minute; fields < 2 && take_prefix(text, ":"); unit /= 60) {
    const auto field = take_digits(text, 2);
    if (field.count != 2 || field.value > 59) return std::nullopt;
    clock.micros += field.value * unit;
    ++fields;
  }
  if (fields == 2 && (take_prefix(text, ".") || take_prefix(text, ","))) {
    clock.micros += take_fraction(text);
  }
  skip(text, " ");
  if (!text.empty() && std::string_view("apAP").find(text[0]) != std::string_view::npos) {
    const auto word = text.substr(0, text.find(' '));
    if (!is_one_of(word, " am pm a.m. p.m. ") || hour.value > 12) return std::nullopt;
    hour.value = hour.value % 12 + (text[0] == 'p' || text[0] == 'P' ? 12 : 0);
    clock.meridiem = take_prefix(text, word);
  }
  clock.micros += hour.value * micros_per_hour;
  return fields > 0 || clock.meridiem ? std::optional(clock) : std::nullopt;
}

bool read_zone(std::string_view text, Moment& moment) {
  skip(text, " ");
  if (take_prefix(text, "Z") || take_prefix(text, "UTC") || take_prefix(text, "GMT")) {
    skip(text, " ");
  }
  if (text.empty()) return true;
  const bool behind = take_prefix(text, "-");
  if (!behind && !take_prefix(text, "+")) return false;
  const auto hours = take_digits(text, 2);
  take_prefix(text, ":");
  const auto minutes = take_digits(text, 2);
  moment.offset = (behind ? -1 : 1) * micros_per_minute * (hours.value * 60 + minutes.value);
  return text.empty() && hours.count > 0 && hours.value <= 14 && minutes.value < 60;
}

bool read_time(std::string_view text, Moment& moment) {
  if (!take_prefix(text, "T")) {
    if (is_digit(text[0])) return false;
    skip(text, " ,");
    take_prefix(text, "at ");
  }
  const auto clock = take_clock(text);
  if (!clock) return false;
  moment.time = clock->micros;
  return text.empty() || read_zone(text, moment);
}

}  // namespace

std::optional<std::int32_t> Moment::day(DateOrder wanted) const {
  namespace chrono = std::chrono;
  const auto used = order.value_or(wanted);
  if (used == DateOrder::ymd && !order && !short_year) return std::nullopt;
  int year = parts[used == DateOrder::ymd ? 0 : 2];
  if (short_year) year += year < 50 ? 2000 : 1900;
  const unsigned month = parts[used == DateOrder::mdy ? 0 : 1];
  const unsigned day = parts[used == DateOrder::dmy ? 0 : used == DateOrder::mdy ? 1 : 2];
  const auto date = chrono::year(year) / chrono::month(month) / chrono::day(day);
  if (!date.ok() || year < 1) return std::nullopt;
  return static_cast<std::int32_t>(chrono::sys_days(date).time_since_epoch().count());
}

std::optional<Moment> read_moment(std::string_view text) {
  std::optional<Moment> moment(std::in_place);
  auto rest = text;
  const bool dated = text.size() >= 6 && text.size() <= 64 &&
                     (take_iso_date(rest, *moment) || take_numeric_date(rest, *moment) ||
                      take_named_date(rest = text, *moment));
  if (!dated || (!rest.empty() && !read_time(rest, *moment))) moment.reset();
  return moment;
}

std::optional<Clock> read_clock(std::string_view text) {
  const auto clock = take_clock(text);
  return text.empty() ? clock : std::nullopt;
}

}  // namespace rowsight::load

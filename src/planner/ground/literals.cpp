#include "planner/ground/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

struct Holiday {
  std::string_view stems;
  int month;
  int day;
};

constexpr std::array<Holiday, 7> holidays = {{{"christma eve", 12, 24},
                                              {"christma", 12, 25},
                                              {"new year s eve", 12, 31},
                                              {"new year eve", 12, 31},
                                              {"new year", 1, 1},
                                              {"halloween", 10, 31},
                                              {"valentin", 2, 14}}};

constexpr std::array<std::string_view, 7> weekdays = {"monday", "tuesday",  "wednesday", "thursday",
                                                      "friday", "saturday", "sunday"};

class Finder {
 public:
  explicit Finder(const Question& question) : question_(question), words_(question.words) {}

  std::vector<Literal> run() {
    numbers();
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (year_at(at) > 0) add({at, at + 1}, Unit::year, year_at(at));
      digit_date(at);
      named_month(at);
      holiday(at);
      part_of_year(at);
      day_of_week(at);
      time_of_day(at);
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::string_view word(std::size_t at) const {
    return at < words_.size() ? std::string_view(words_[at].text) : "";
  }

  /// The word as a whole number of up to four digits, or -1.
  [[nodiscard]] int whole(std::size_t at) const {
    const auto text = word(at);
    const bool digits = !text.empty() && text.size() <= 4 &&
                        text.find_first_not_of("0123456789") == std::string_view::npos;
    return digits ? std::stoi(std::string(text)) : -1;
  }

  [[nodiscard]] int year_at(std::size_t at) const {
    return whole(at) >= 1000 && whole(at) <= 2100 ? whole(at) : 0;
  }

  [[nodiscard]] bool ordinal_ending(std::size_t at) const {
    return word(at) == "st" || word(at) == "nd" || word(at) == "rd" || word(at) == "th";
  }

  void add(Phrase phrase, Unit unit, double value, bool ordinal = false) {
    found_.push_back({phrase, unit, fmt::format("{}", value), value, ordinal});
  }

  void add_text(Phrase phrase, Unit unit, const std::string& text) {
    found_.push_back({phrase, unit, sql_string(text)});
  }

  void numbers() {
    for (const auto& number : find_numbers(question_.text)) {
      WordSet inside;
      for (std::size_t i = 0; i < words_.size(); ++i)
        inside[i] =
            words_[i].begin >= number.offset && words_[i].begin < number.offset + number.size;
      if (inside.none()) continue;
      const auto phrase = extent(inside);
      if (const auto* cue = question_.cue_at(phrase.begin);
          cue != nullptr && (cue->is("single") || cue->is("pair")))
        continue;
      add(phrase, Unit::number, number.value, number.ordinal);
      // A double cannot hold a long identifier.
      if (inside.count() == 1 && words_[phrase.begin].stem.size() > 15 &&
          words_[phrase.begin].stem.find_first_not_of("0123456789") == std::string::npos)
        found_.back().sql = words_[phrase.begin].stem;
    }
  }

  void add_date(Phrase phrase, int year, int month, int day) {
    const auto date = std::chrono::year(year) / month / day;
    if (month < 1 || month > 12 || day < 1 || day > 31 || !date.ok()) return;
    add_text(phrase, Unit::date, fmt::format("{}-{:02}-{:02}", year, month, day));
  }

  /// A day of a month, and the full date if a year follows.
  void add_day(Phrase phrase, int month, int day) {
    if (day < 1 || day > 31) return;
    add_text(phrase, Unit::month_day, fmt::format("{:02}-{:02}", month, day));
    const auto year = phrase.end + (word(phrase.end) == "of" || word(phrase.end) == "in" ? 1 : 0);
    if (year_at(year) > 0) add_date({phrase.begin, year + 1}, year_at(year), month, day);
  }

  void digit_date(std::size_t at) {
    const auto joined = [&](std::size_t i) {
      return whole(i) >= 0 && (question_.gap_before(i) == "-" || question_.gap_before(i) == "/");
    };
    if (whole(at) < 0 || !joined(at + 1)) return;
    const int second = whole(at + 1);
    if (!joined(at + 2)) {
      if (year_at(at) > 0 && second >= 1 && second <= 12)
        add_text({at, at + 2}, Unit::year_month, fmt::format("{}-{:02}", whole(at), second));
    } else if (year_at(at) > 0) {
      add_date({at, at + 3}, whole(at), second, whole(at + 2));
    } else {
      // Both orders are offered. If both are dates and both find rows, the answer is unsure.
      const int year = whole(at + 2) + (word(at + 2).size() == 2 ? 2000 : 0);
      add_date({at, at + 3}, year, whole(at), second);
      if (second != whole(at)) add_date({at, at + 3}, year, second, whole(at));
    }
  }

  void named_month(std::size_t at) {
    const int month = month_number(words_[at]);
    if (month == 0) return;
    add({at, at + 1}, Unit::month, month);
    const auto year = at + (word(at + 1) == "of" ? 2 : 1);
    if (year_at(year) > 0)
      add_text({at, year + 1}, Unit::year_month, fmt::format("{}-{:02}", year_at(year), month));
    add_day({at, at + (ordinal_ending(at + 2) ? 3 : 2)}, month, whole(at + 1));
    auto day = at;
    if (day > 0 && word(day - 1) == "of") --day;
    if (day > 0 && ordinal_ending(day - 1)) --day;
    if (day > 0) add_day({day - 1, at + 1}, month, whole(day - 1));
  }

  void holiday(std::size_t at) {
    for (const auto& [stems, month, day] : holidays) {
      auto end = at;
      const bool named = std::ranges::all_of(split(stems, " "), [&](const std::string& stem) {
        const auto next = end++;
        return next < words_.size() && words_[next].stem == stem;
      });
      if (!named) continue;
      while (word(end) == "s" || word(end) == "day") ++end;
      add_day({at, end}, month, day);
      return;
    }
  }

  void part_of_year(std::size_t at) {
    const bool quarter = word(at) == "q" || word(at) == "quarter";
    if (!quarter && word(at) != "h" && word(at) != "half") return;
    const auto unit = quarter ? Unit::quarter : Unit::half;
    const int parts = quarter ? 4 : 2;
    if (whole(at + 1) >= 1 && whole(at + 1) <= parts) add({at, at + 2}, unit, whole(at + 1));
    if (at > 0 && word(at - 1) == "last" && word(at + 1) == "of")
      add({at - 1, at + 1}, unit, parts);
    const auto ordinal = std::ranges::find_if(found_, [&](const Literal& literal) {
      return literal.ordinal && literal.end == at && literal.value <= parts;
    });
    if (ordinal != found_.end()) add({ordinal->begin, at + 1}, unit, ordinal->value);
  }

  void day_of_week(std::size_t at) {
    const auto& stem = words_[at].stem;
    for (std::size_t day = 0; day < weekdays.size(); ++day)
      if (stem == weekdays[day]) add({at, at + 1}, Unit::weekday, static_cast<double>(day + 1));
    if (stem == "weekend") found_.push_back({{at, at + 1}, Unit::weekend, "true"});
    if (stem == "weekday") found_.push_back({{at, at + 1}, Unit::weekend, "false"});
  }

  void time_of_day(std::size_t at) {
    int hour = word(at) == "noon" || word(at) == "midday" ? 12 : whole(at);
    if (word(at) == "midnight") hour = 0;
    if (hour < 0 || question_.gap_before(at) == ":") return;
    auto end = at + 1;
    double seconds = hour;
    for (; end < words_.size() && question_.gap_before(end) == ":" && is_number(words_[end]); ++end)
      seconds = seconds * 60 + parse_number(words_[end].text).value_or(0);
    const bool has_minutes = end > at + 1;
    if (has_minutes) add({at, end}, Unit::seconds, seconds);
    const int minute = has_minutes ? whole(at + 1) : 0;
    if (word(end) == "am" || word(end) == "pm")
      hour = hour % 12 + (word(end++) == "pm" ? 12 : 0);
    else if (!has_minutes && whole(at) >= 0)
      return;
    if (hour > 23 || minute < 0 || minute > 59) return;
    add_text({at, end}, Unit::clock, fmt::format("{:02}:{:02}", hour, minute));
    if (minute == 0) add({at, end}, Unit::hour, hour);
  }

  const Question& question_;
  const std::vector<Word>& words_;
  std::vector<Literal> found_;
};

std::string_view of_date(const Field& field, Unit unit) {
  const bool has_time = field.column->column.type.starts_with("TIMESTAMP");
  switch (unit) {
    case Unit::year:
      return "year({0})";
    case Unit::half:
      return "(month({0}) + 5) // 6";
    case Unit::quarter:
      return "quarter({0})";
    case Unit::month:
      return "month({0})";
    case Unit::year_month:
      return "strftime({0}, '%Y-%m')";
    case Unit::month_day:
      return "strftime({0}, '%m-%d')";
    case Unit::date:
      return has_time ? "{0}::DATE" : "{0}";
    case Unit::weekday:
      return "isodow({0})";
    case Unit::weekend:
      return "(isodow({0}) >= 6)";
    case Unit::hour:
      return has_time ? "hour({0})" : "";
    case Unit::clock:
      return has_time ? "{0}::TIME" : "";
    default:
      return "";
  }
}

}  // namespace

std::vector<Literal> find_literals(const Question& question) { return Finder(question).run(); }

std::string_view unit_name(Unit unit) {
  static constexpr std::array<std::string_view, 13> names = {
      "number", "year",    "half",    "quarter", "month", "year-month", "month-day",
      "date",   "weekday", "weekend", "hour",    "clock", "seconds"};
  return names.at(static_cast<std::size_t>(unit));
}

std::optional<std::string> in_unit(const Field& field, Unit unit) {
  std::string_view pattern;
  if (field.kind == Kind::date) {
    pattern = of_date(field, unit);
  } else if (field.kind == Kind::time) {
    pattern = unit == Unit::hour ? "hour({0})" : (unit == Unit::clock ? "{0}" : "");
  } else if (field.kind == Kind::number) {
    const bool named_part =
        field.plain() && field.words.size() <= 2 &&
        (unit == Unit::month || unit == Unit::quarter || unit == Unit::hour) &&
        (field.has_word(unit_name(unit)) || (unit == Unit::hour && field.has_word("hr")));
    const bool clock = unit == Unit::seconds && field.derivation == "seconds";
    if (named_part || clock || unit == (field.year ? Unit::year : Unit::number)) pattern = "{0}";
  }
  if (pattern.empty()) return std::nullopt;
  return replace_all(pattern, "{0}", field.sql);
}

}  // namespace rowsight

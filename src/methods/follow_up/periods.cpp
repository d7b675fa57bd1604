#include "methods/follow_up/periods.h"

#include <fmt/format.h>

#include <array>

#include "methods/follow_up/cues.h"
#include "methods/follow_up/request.h"
#include "methods/follow_up/sql_parts.h"
#include "util/number.h"

namespace rowsight::follow_up {
namespace {

struct Period {
  int year = 0;
  int quarter = 0;
  int month = 0;
};

Period period_of(const Outline& outline, const Profile& profile) {
  Period period;
  for (const auto& test : outline.tests) {
    const auto sides = cut(test, "=");
    const auto numbers = find_numbers(sides.back());
    if (sides.size() != 2 || numbers.empty()) continue;
    const auto number = static_cast<int>(numbers[0].value);
    const auto* column = as_column(sides[0], profile);
    if (test.starts_with("year(") || (column != nullptr && column->year)) period.year = number;
    if (test.starts_with("quarter(")) period.quarter = number;
    if (test.starts_with("month(")) period.month = number;
    if (sides[0].ends_with("'%Y-%m')") && numbers.size() == 2)
      period = {.year = number, .month = static_cast<int>(numbers[1].value)};
  }
  return period;
}

std::string shifted(const Period& period, const std::string& unit, int step) {
  static constexpr std::array months = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
  if (unit == "year") return period.year > 0 ? std::to_string(period.year + step) : "";
  const int parts = unit == "month" ? 12 : 4;
  const int now = unit == "month" ? period.month : period.quarter;
  const int index = period.year * parts + now - 1 + step;
  if (now < 1 || now > parts || (period.year == 0 && (index < 0 || index >= parts))) return "";
  const auto name = unit == "month" ? months.at(static_cast<std::size_t>(index % parts))
                                    : fmt::format("Q{}", index % parts + 1);
  return period.year > 0 ? fmt::format("{} {}", name, index / parts) : name;
}

}  // namespace

std::string name_period(const Grounding& grounding, const Outline& last) {
  const auto& question = grounding.question;
  const auto& words = question.words;
  const Cues cues(grounding);
  for (std::size_t word = 0; word < words.size(); ++word) {
    const auto& unit = words[word].text;
    if (unit != "year" && unit != "quarter" && unit != "month") continue;
    for (const auto other : {word - 1, word + 1}) {
      const int step = cues.at(other, "earlier") ? -1 : cues.at(other, "later") ? 1 : 0;
      Phrase phrase{std::min(word, other), std::max(word, other) + 1};
      if (step == 0) continue;
      if (phrase.end + 1 == words.size() && words.back().text == "that") ++phrase.end;
      if (other > word && phrase.end < words.size()) continue;  // "The year before 2020".
      if (phrase.begin > 0 &&
          (words[phrase.begin - 1].text == "the" || words[phrase.begin - 1].text == "a"))
        --phrase.begin;
      const auto name = shifted(period_of(last, grounding.profile), unit, step);
      if (name.empty() && phrase.begin <= 2 && phrase.end == words.size())
        throw Unresolved("The last question names no " + unit + " to count from");
      if (name.empty()) return "";
      return question.text.substr(0, words[phrase.begin].begin) + name +
             question.text.substr(words[phrase.end - 1].end);
    }
  }
  return "";
}

}  // namespace rowsight::follow_up

// The scorers of question files: a whole result, or one answer with several spellings.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "eval/score.h"
#include "eval/scorers/scorers.h"
#include "eval/scorers/unicode.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Cells = std::vector<std::vector<Value>>;
using Columns = std::vector<std::size_t>;

constexpr long double relative_tolerance = 1e-4L;
constexpr long double noise = 1e-9L;

constexpr std::array<std::string_view, 12> months = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> weekdays = {"monday", "tuesday",  "wednesday", "thursday",
                                                      "friday", "saturday", "sunday"};

std::optional<int> place_among(std::span<const std::string_view> names, std::string_view name) {
  for (std::size_t i = 0; i < names.size(); ++i)
    if (name == names[i] || name == names[i].substr(0, 3)) return static_cast<int>(i + 1);
  return std::nullopt;
}

/// Both texts are in lower case.
bool same_period(const std::string& predicted, const std::string& expected) {
  static const Pattern numbered_month(R"((?:\d{4}-)?(\d\d?)|\d{4}-(\d\d)-01)");
  static const Pattern named_month(R"(([a-z]+)(?: \d{4})?)");
  static const Pattern quarter(R"((?:\d{4}[- ]?)?q([1-4])(?:[- ]\d{4})?)");
  if (const auto month = month_number(expected)) {
    if (const auto parts = numbered_month.match(predicted))
      return plain_number((*parts)[1] + (*parts)[2]) == month;
    const auto parts = named_month.match(predicted);
    return parts && month_number((*parts)[1]) == month;
  }
  if (const auto day = place_among(weekdays, expected))
    return place_among(weekdays, predicted) == day;
  const auto parts = quarter.match(predicted);
  return parts && (*parts)[1] == expected;
}

std::string comparable(const Value& cell) {
  constexpr std::string_view midnight = "00:00:00";
  constexpr std::size_t date_length = 10;
  auto text = lower(trim(scored_text(cell)));
  if (text.size() == date_length + 1 + midnight.size() && text.ends_with(midnight))
    text.resize(date_length);
  return text == "true" ? "yes" : text == "false" ? "no" : text;
}

bool same_cell(const Value& predicted, const Value& expected) {
  if (is_null(predicted) || is_null(expected)) return is_null(predicted) && is_null(expected);
  const auto given = comparable(predicted);
  const auto wanted = comparable(expected);
  const auto number = plain_number(given);
  if (const auto target = to_number(expected); target && number)
    return std::abs(*number - *target) <= std::max(noise, relative_tolerance * std::abs(*target));
  return given == wanted || same_period(given, wanted);
}

/// Whether the chosen predicted columns hold the first expected ones.
bool columns_match(const Cells& predicted, const Cells& expected, const Columns& chosen,
                   bool ordered) {
  Columns unused(predicted.size());
  std::iota(unused.begin(), unused.end(), 0);
  for (const auto& wanted : expected) {
    const auto last = ordered ? unused.begin() + 1 : unused.end();
    const auto found = std::find_if(unused.begin(), last, [&](std::size_t row) {
      for (std::size_t i = 0; i < chosen.size(); ++i)
        if (!same_cell(predicted[row].at(chosen[i]), wanted.at(i))) return false;
      return true;
    });
    if (found == last) return false;
    unused.erase(found);
  }
  return true;
}

bool choose_columns(const Cells& predicted, const Cells& expected, Columns chosen, bool ordered) {
  if (chosen.size() == expected[0].size()) return true;
  chosen.emplace_back();
  for (std::size_t column = 0; column < predicted[0].size(); ++column) {
    chosen.back() = column;
    if (std::ranges::count(chosen, column) == 1 &&
        columns_match(predicted, expected, chosen, ordered) &&
        choose_columns(predicted, expected, chosen, ordered))
      return true;
  }
  return false;
}

/// A spelling with decimals stands for every number that rounds to it.
bool same_number(const std::string& predicted, const std::string& spelling) {
  const auto given = plain_number(predicted);
  const auto wanted = plain_number(spelling);
  if (!given || !wanted) return false;
  const auto point = spelling.find('.');
  const auto slack =
      point == std::string::npos ? noise : std::pow(0.1L, spelling.size() - point - 1) / 2 + noise;
  return std::abs(*given - *wanted) <= slack;
}

}  // namespace

std::optional<int> month_number(std::string_view name) { return place_among(months, name); }

std::optional<bool> truth_in(std::string_view text) {
  static const Pattern verdict(R"((?is)\W*(?:(yes|true)|no|false)(?:[,.:;!*].*)?)");
  const auto parts = verdict.match(trim(text));
  if (!parts) return std::nullopt;
  return !(*parts)[1].empty();
}

bool rows_match(const Cells& predicted, const Cells& expected, bool ordered) {
  if (predicted.size() != expected.size()) return false;
  return expected.empty() || choose_columns(predicted, expected, {}, ordered);
}

bool spelling_match(std::string_view predicted, const Texts& accepted) {
  const auto given = exact_match_form(predicted);
  return !trim(predicted).empty() && std::ranges::any_of(accepted, [&](const auto& spelling) {
    const auto wanted = exact_match_form(spelling);
    return given == wanted || same_number(given, wanted);
  });
}

}  // namespace rowsight

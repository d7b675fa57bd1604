// The scorers of WikiTQ and HiTab, which share their normal form of text.
#include <algorithm>
#include <array>
#include <cmath>
#include <variant>

#include "eval/scorers/scorers.h"
#include "eval/scorers/unicode.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr long double wikitq_tolerance = 1e-6L;
constexpr long double hitab_tolerance = 1e-5L;

std::string with_plain_marks(std::string_view text) {
  static const Pattern accents(R"(\p{Mn})");
  static const Pattern single_quotes("[‘’`]");
  static const Pattern double_quotes("[“”]");
  static const Pattern dashes("[‐‑‒–—−]");
  const auto bare = accents.replace(decompose(text), "");
  return dashes.replace(double_quotes.replace(single_quotes.replace(bare, "'"), "\""), "-");
}

std::string normal_text(std::string_view original) {
  static const Pattern footnotes(R"((?:(?!^)\[[^\]]*\]|\[[0-9]+\]|[•♦†‡*#+])+\z)");
  static const Pattern asides(R"((?: \([^)]*\))+\z)");
  static const Pattern quoted(R"re(^"([^"]*)"\z)re");
  auto text = with_plain_marks(original);
  for (std::string before; before != text;) {
    before = text;
    text = footnotes.replace(trim(text), "");
    text = asides.replace(trim(text), "");
    text = quoted.replace(trim(text), "$1");
  }
  if (text.ends_with('.')) text.pop_back();
  return lower(join(words(text), " "));
}

/// Year, month and day.
using Date = std::array<int, 3>;
constexpr int unknown = -1;

std::optional<Date> partial_date(std::string_view text) {
  static const Pattern shape(R"((?i)(xx|xxxx|[0-9]{1,9})-(xx|0*[0-9]{1,2})-(xx|0*[0-9]{1,2}))");
  const auto parts = shape.match(trim(text));
  if (!parts) return std::nullopt;
  Date date{};
  for (std::size_t i = 0; i < date.size(); ++i)
    date[i] = static_cast<int>(plain_number((*parts)[i + 1]).value_or(unknown));
  const auto [year, month, day] = date;
  if (date == Date{unknown, unknown, unknown} || month == 0 || month > 12 || day == 0 || day > 31)
    return std::nullopt;
  return date;
}

struct Denotation {
  std::string text;
  std::variant<std::string, long double, Date> value;

  [[nodiscard]] bool matches(const Denotation& other) const {
    const auto* mine = std::get_if<long double>(&value);
    const auto* theirs = std::get_if<long double>(&other.value);
    if (mine != nullptr && theirs != nullptr && std::abs(*mine - *theirs) < wikitq_tolerance)
      return true;
    return text == other.text || value == other.value;
  }
};

Denotation denote(const std::string& original, const std::string& canonical) {
  auto text = normal_text(original);
  if (const auto number = plain_number(canonical)) {
    const bool whole = std::abs(*number - std::round(*number)) < wikitq_tolerance;
    return {text, whole ? std::trunc(*number) : *number};
  }
  const auto date = partial_date(canonical);
  if (!date) return {text, text};
  const auto [year, month, day] = *date;
  if (month == unknown && day == unknown) return {text, static_cast<long double>(year)};
  return {text, *date};
}

/// Stops once there are more than `limit`, so that a huge wrong result costs nothing.
std::vector<Denotation> distinct(const Texts& originals, const Texts& canonical,
                                 std::size_t limit) {
  std::vector<Denotation> kept;
  for (std::size_t i = 0; i < originals.size() && kept.size() <= limit; ++i) {
    const bool given = i < canonical.size() && !canonical[i].empty();
    auto next = denote(originals[i], given ? canonical[i] : originals[i]);
    if (std::ranges::find(kept, next.value, &Denotation::value) == kept.end())
      kept.push_back(std::move(next));
  }
  return kept;
}

std::optional<long double> hitab_number(std::string_view text) {
  static const Pattern decoration(R"(^\(|[%)]\z|,|(?<=\d)_(?=\d))");
  static const Pattern not_finite(R"((?i)\s*[+-]?(nan|inf|infinity)\s*)");
  const auto bare = decoration.replace(trim(text), "");
  if (not_finite.match(bare)) return NAN;
  static const Pattern full_width(R"([\uff10-\uff19]+)");
  return plain_number(full_width.match(bare) ? decompose(bare) : bare);
}

bool hitab_same(const std::string& predicted, const std::string& gold) {
  const auto mine = hitab_number(predicted);
  const auto theirs = hitab_number(gold);
  if (mine && theirs) return std::abs(*mine - *theirs) < hitab_tolerance;
  return !mine && !theirs && normal_text(predicted) == normal_text(gold);
}

std::vector<Texts> column_as_row(const std::vector<Texts>& matrix) {
  Texts row;
  for (const auto& cells : matrix) {
    if (cells.size() != 1) return matrix;
    row.push_back(cells[0]);
  }
  return {row};
}

}  // namespace

bool wikitq_match(const Texts& predicted, const Texts& gold, const Texts& canonical) {
  const auto wanted = distinct(gold, canonical, gold.size());
  const auto given = distinct(predicted, {}, wanted.size());
  return wanted.size() == given.size() && std::ranges::all_of(wanted, [&](const auto& item) {
           return std::ranges::any_of(given,
                                      [&](const auto& other) { return item.matches(other); });
         });
}

bool hitab_match(const std::vector<Texts>& predicted, const std::vector<Texts>& gold) {
  return std::ranges::equal(
      column_as_row(predicted), column_as_row(gold),
      [](const Texts& a, const Texts& b) { return std::ranges::equal(a, b, hitab_same); });
}

}  // namespace rowsight

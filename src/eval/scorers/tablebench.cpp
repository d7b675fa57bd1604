#include <algorithm>
#include <cmath>

#include "eval/scorers/scorers.h"
#include "eval/scorers/unicode.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The original computes in decimal; this puts a value that is exactly on a line back on it.
constexpr long double nudge = 1 + 1e-17L;
constexpr std::size_t percent_decimals = 4;

Texts parts(std::string_view text) {
  auto pieces = split(text, ",");
  for (auto& piece : pieces) piece = std::string(trim(piece));
  return pieces;
}

bool is_number(const std::string& part) {
  static const Pattern shape(R"(-?[0-9]+(\.[0-9]+)?%?)");
  return shape.match(part).has_value();
}

long double round_half_up(long double value, std::size_t decimals) {
  const auto scale = std::pow(10.0L, decimals);
  return value == std::trunc(value) ? value : std::round(value * scale * nudge) / scale;
}

std::optional<long double> number_of(std::string_view part) {
  if (!part.ends_with('%')) return plain_number(part);
  const auto percent = plain_number(part.substr(0, part.find_last_not_of('%') + 1));
  if (!percent) return std::nullopt;
  return round_half_up(*percent / 100, percent_decimals);
}

std::size_t fewest_decimals(const Texts& gold) {
  auto fewest = std::string::npos;
  for (const auto& part : gold) {
    if (!is_number(part) || part.ends_with('%')) continue;
    const auto point = part.find('.');
    fewest = std::min(fewest, point == std::string::npos ? 0 : part.size() - point - 1);
  }
  return fewest;
}

bool part_matches(const std::string& predicted, const std::string& gold, std::size_t decimals,
                  std::optional<int> tolerance) {
  if (!is_number(gold)) return predicted == gold;
  const auto given = number_of(predicted);
  const auto wanted = number_of(gold);
  if (!given || !wanted) return false;
  if (tolerance) return std::abs(*given - *wanted) * 100 <= *tolerance * std::abs(*wanted) * nudge;
  if (gold.ends_with('%')) return *given == *wanted;
  return round_half_up(*given, decimals) == round_half_up(*wanted, decimals);
}

}  // namespace

std::string tablebench_normalize(std::string_view text) {
  static const Pattern punctuation(R"([\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\x7e])");
  static const Pattern articles(R"(\b(?:a|an|the)\b)");
  return join(words(articles.replace(punctuation.replace(lower(text), ""), " ")), " ");
}

double tablebench_match(std::string_view predicted, std::string_view gold,
                        std::optional<int> tolerance) {
  const auto given = parts(predicted);
  const auto wanted = parts(gold);
  const auto decimals = fewest_decimals(wanted);
  double matched = 0;
  for (std::size_t i = 0; i < std::min(given.size(), wanted.size()); ++i)
    if (part_matches(given[i], wanted[i], decimals, tolerance)) ++matched;
  return matched / static_cast<double>(wanted.size());
}

}  // namespace rowsight

#include "reader/shortcuts/guarantee.h"

#include <fmt/format.h>

#include <cmath>

#include "rowsight/error.h"

namespace rowsight {
namespace {

void check_share(const char* option, std::optional<double> share) {
  if (!share || (*share > 0.5 && *share < 1)) return;
  throw UsageError(
      fmt::format("{} is {}; give a share between 0.5 and 1, such as 0.99.", option, *share));
}

}  // namespace

std::int64_t Guarantee::most_wrong(std::int64_t rows) const {
  constexpr double rounding = 1e-6;  // 1 - 0.9 is just under a tenth.
  return static_cast<std::int64_t>((1 - agreement) * static_cast<double>(rows) + rounding);
}

std::size_t Guarantee::least_sample() const {
  constexpr double beyond_any_table = 1e12;
  const double clean_sample = -std::log1p(-confidence) / (1 - agreement);
  return static_cast<std::size_t>(std::ceil(std::fmin(2 * clean_sample, beyond_any_table)));
}

std::int64_t Guarantee::mistakes_allowed(std::size_t draws, double rate) const {
  const auto count = static_cast<std::int64_t>(draws);
  if (rate >= 1) return count - 1;
  double log_chance = static_cast<double>(count) * std::log1p(-rate);
  double at_most = 0;
  for (std::int64_t mistakes = 0; mistakes < count; ++mistakes) {
    at_most += std::exp(log_chance);
    if (at_most > 1 - confidence) return mistakes - 1;
    log_chance += std::log(static_cast<double>(count - mistakes) /
                           static_cast<double>(mistakes + 1) * rate / (1 - rate));
  }
  return count - 1;
}

std::optional<Guarantee> guarantee_of(const Shortcuts& shortcuts) {
  if (!shortcuts.approximate && !shortcuts.agreement && !shortcuts.confidence) return std::nullopt;
  const Guarantee usual;
  return Guarantee{shortcuts.agreement.value_or(usual.agreement),
                   shortcuts.confidence.value_or(usual.confidence)};
}

void check_shortcuts(const Shortcuts& shortcuts) {
  check_share("--agreement", shortcuts.agreement);
  check_share("--confidence", shortcuts.confidence);
  if (shortcuts.candidates && *shortcuts.candidates < 1)
    throw UsageError("--candidates leaves no pair to read; give 1 or more.");
}

}  // namespace rowsight

#include "eval/report/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace rowsight {
namespace {

constexpr double z = 1.959964;

struct Spread {
  double count = 0;
  double mean = 0;
  double squares = 0;  ///< Of the deviations from the mean.
  /// The variance of the mean by clusters, over that of independent values. Never below 1, since
  /// with few clusters a lower figure is chance.
  double design_effect = 1;
};

Spread spread_of(std::span<const Observation> observations) {
  Spread spread{.count = static_cast<double>(observations.size())};
  for (const auto& observation : observations) spread.mean += observation.value;
  spread.mean /= spread.count;
  std::map<std::string_view, double> deviations;
  for (const auto& [value, cluster] : observations) {
    spread.squares += std::pow(value - spread.mean, 2);
    deviations[cluster] += value - spread.mean;
  }
  const auto clusters = static_cast<double>(deviations.size());
  if (clusters < 2 || spread.squares < 1e-12) return spread;
  double between = 0;
  for (const auto& [cluster, deviation] : deviations) between += deviation * deviation;
  spread.design_effect = std::max(1.0, (between * clusters / (clusters - 1)) /
                                           (spread.squares * spread.count / (spread.count - 1)));
  return spread;
}

}  // namespace

Estimate estimate_share(std::span<const Observation> scores) {
  if (scores.empty()) return {NAN, NAN, NAN};
  const auto spread = spread_of(scores);
  const double n = spread.count / spread.design_effect;
  const double p = spread.mean;
  const double centre = (p * n + z * z / 2) / (n + z * z);
  const double reach = z * std::sqrt(n * p * (1 - p) + z * z / 4) / (n + z * z);
  return {p, std::clamp(centre - reach, 0.0, p), std::clamp(centre + reach, p, 1.0)};
}

Estimate estimate_difference(std::span<const Observation> differences) {
  if (differences.empty()) return {NAN, NAN, NAN};
  const auto spread = spread_of(differences);
  // Half a disagreement is added each way, so that a few ties do not look like certainty.
  const double reach = z * std::sqrt((spread.squares + 1) * spread.design_effect) / spread.count;
  return {spread.mean, std::max(-1.0, spread.mean - reach), std::min(1.0, spread.mean + reach)};
}

double mean(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  if (values.empty()) return NAN;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace rowsight

#include "methods/open/series.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rowsight {
namespace {

/// Shares of the mean: a smaller change is no trend, and a narrower range is flat.
constexpr double least_change = 0.02;
constexpr double flat_range = 0.15;

/// About the t that chance exceeds one time in twenty.
double critical_t(double freedom) { return 2 + 2.5 / freedom + 8 / std::pow(freedom, 3); }

double mean_of(const std::vector<SeriesPoint>& points, double SeriesPoint::* part) {
  double sum = 0;
  for (const auto& point : points) sum += point.*part;
  return sum / static_cast<double>(points.size());
}

/// The least-squares line's change from first to last; 0 if noise could explain it.
double clear_change(const std::vector<SeriesPoint>& points) {
  const double mean_time = mean_of(points, &SeriesPoint::time);
  const double mean = mean_of(points, &SeriesPoint::value);
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const auto& point : points) {
    xx += std::pow(point.time - mean_time, 2);
    xy += (point.time - mean_time) * (point.value - mean);
    yy += std::pow(point.value - mean, 2);
  }
  const double freedom = static_cast<double>(points.size()) - 2;
  const double explained = xy * xy / xx;
  const double change = xy / xx * (points.back().time - points.front().time);
  const bool clear = explained * freedom > std::pow(critical_t(freedom), 2) * (yy - explained);
  return clear && std::abs(change) >= least_change * std::abs(mean) ? change : 0;
}

std::string at(const SeriesPoint& point) { return point.shown + " in " + point.period; }

}  // namespace

std::string movement_of(const std::vector<SeriesPoint>& points) {
  const auto& first = points.front();
  const auto& last = points.back();
  if (points.size() == 1) return fmt::format("was {}; a single period shows no trend.", at(first));
  const auto ends = fmt::format("from {} to {}", at(first), at(last));
  if (points.size() == 2) return fmt::format("went {}; that is too few periods for a trend.", ends);
  const auto [low, high] = std::ranges::minmax(points, {}, &SeriesPoint::value);
  if (low.value == high.value) return fmt::format("is flat, at {}.", low.shown);

  const auto extremes = fmt::format("The highest was {} and the lowest {}.", at(high), at(low));
  if (const double change = clear_change(points); change != 0) {
    const auto* direction = change > 0 ? "rising" : "falling";
    if ((last.value - first.value) * change <= 0)
      return fmt::format("is {} on the whole, but unevenly. {}", direction, extremes);
    const bool ends_are_extremes = std::abs(last.value - first.value) == high.value - low.value;
    return fmt::format("is {}, {}.{}", direction, ends, ends_are_extremes ? "" : " " + extremes);
  }
  if (high.value - low.value <= flat_range * std::abs(mean_of(points, &SeriesPoint::value)))
    return "is roughly flat. " + extremes;
  const bool one_way = std::ranges::is_sorted(points, {}, &SeriesPoint::value) ||
                       std::ranges::is_sorted(points, std::greater(), &SeriesPoint::value);
  if (one_way) return fmt::format("went {}, without turning back.", ends);
  return "goes up and down, with no clear trend. " + extremes;
}

}  // namespace rowsight

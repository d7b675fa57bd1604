#pragma once

#include <span>
#include <string>
#include <vector>

namespace rowsight {

struct Observation {
  double value = 0;
  std::string cluster;  ///< Questions on one table succeed and fail together.
};

/// A mean with its 95% interval. All three are NaN when there is no observation.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;
};

/// For values from 0 to 1: Wilson's interval, widened by the design effect of the clusters.
Estimate estimate_share(std::span<const Observation> scores);
/// For differences between two such values: a normal interval, widened likewise.
Estimate estimate_difference(std::span<const Observation> differences);

/// NaN when there are no values.
double mean(std::span<const double> values);
double median(std::vector<double> values);

}  // namespace rowsight

#pragma once

#include <string>
#include <vector>

namespace rowsight {

/// One period of a series.
struct SeriesPoint {
  double time = 0;  ///< Its place in the series.
  double value = 0;
  std::string period;  ///< As the result shows it, like `shown`.
  std::string shown;
};

/// How a series moves, as the rest of a sentence about it: "is rising, from 4 in 2023 to ...".
/// It holds no number but the points' own. They are in order of time.
std::string movement_of(const std::vector<SeriesPoint>& points);

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rowsight {

struct Range {
  double low = 0;
  double high = 0;
};

struct ChartPoint {
  double x = 0;  ///< In a bar chart, the index of a category.
  double y = 0;
  std::optional<Range> error;  ///< Around `y`, drawn as a whisker.
};

struct ChartSeries {
  std::string name;
  std::vector<ChartPoint> points;
};

/// Bars lie on their side, which leaves room for long labels.
enum class ChartKind : std::uint8_t { bar, line, scatter };

struct Chart {
  ChartKind kind = ChartKind::bar;
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<std::string> categories;  ///< Bar charts only.
  std::vector<ChartSeries> series;
};

/// An `<svg>` element that is also a whole file. Axes include zero, and points that are not finite
/// are left out.
std::string to_svg(const Chart& chart);

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/value.h"

namespace rowsight {

struct Range {
  double low = 0;
  double high = 0;
};

struct ChartPoint {
  double x = 0;  ///< In a bar or pie chart, the index of a category.
  double y = 0;
  std::optional<Range> error;  ///< Around `y`, drawn as a whisker.
};

struct ChartSeries {
  std::string name;
  std::vector<ChartPoint> points;
};

/// Bars lie on their side, which leaves room for long labels. A pie shows the first series.
enum class ChartKind : std::uint8_t { bar, line, scatter, pie };

std::string_view chart_kind_name(ChartKind kind);
std::optional<ChartKind> chart_kind_named(std::string_view name);

struct ChartTick {
  double x = 0;
  std::string text;
};

struct Chart {
  ChartKind kind = ChartKind::bar;
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<std::string> categories;  ///< Bar and pie charts only.
  std::vector<ChartSeries> series;
  /// If there are any, the x axis spans just these, and shows as many as fit in place of numbers.
  std::vector<ChartTick> x_ticks;
  bool from_zero = true;  ///< Whether the axes of numbers include zero.
};

/// The chart of a query's result, of the kind that suits it unless one is given. Nothing if it has
/// no numbers, nothing to set them against, or too many rows or columns to be read.
std::optional<Chart> chart_of(const Rows& rows, const std::string& title,
                              std::optional<ChartKind> kind = std::nullopt);

/// An `<svg>` element that is also a whole file. Points that are not finite are left out.
std::string to_svg(const Chart& chart);

}  // namespace rowsight

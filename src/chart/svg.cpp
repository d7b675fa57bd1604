#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "chart/chart.h"
#include "util/markup.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr double width = 680;
constexpr double margin = 16;
constexpr double line_height = 18;
constexpr double letter_width = 7;  // A generous mean for the 12-pixel font.
constexpr double bar_thickness = 14;
constexpr double plot_height = 240;
constexpr std::size_t longest_label = 32;
constexpr std::size_t longest_name = 80;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 8> palette = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                     "#56b4e9", "#d55e00", "#777777", "#c9bc1f"};

std::string_view colour(std::size_t series) { return palette[series % palette.size()]; }

double text_width(std::string_view text) { return letter_width * static_cast<double>(text.size()); }

std::string text(double x, double y, std::string_view words, std::string_view anchor,
                 std::string_view attributes = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dy=".35em" text-anchor="{}" {}>{}</text>)", x,
                     y, anchor, attributes, escape_markup(words));
}

std::string stroke(double x1, double y1, double x2, double y2, std::string_view paint) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}"/>)", x1, y1, x2, y2,
                     paint);
}

std::string box(double x, double y, double across, double down, std::string_view paint) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", x,
                     y, across, down, paint);
}

/// Maps a range of values, widened to round numbers, to pixels.
class Axis {
 public:
  Axis(Range values, double from, double to) : from_(from), to_(to) {
    constexpr double most_steps = 6;
    const double span = values.high > values.low ? values.high - values.low : 1;
    const double unit = std::pow(10, std::floor(std::log10(span / most_steps)));
    for (const double multiple : {10, 5, 2, 1})
      if (span / (unit * multiple) <= most_steps) step_ = unit * multiple;
    first_ = std::lround(std::floor(values.low / step_));
    last_ = std::max(first_ + 1, std::lround(std::ceil(values.high / step_ - 1e-9)));
  }

  [[nodiscard]] double at(double value) const {
    const auto steps = value / step_ - static_cast<double>(first_);
    return from_ + (to_ - from_) * steps / static_cast<double>(last_ - first_);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (auto i = first_; i <= last_; ++i) values.push_back(static_cast<double>(i) * step_);
    return values;
  }

 private:
  double from_;
  double to_;
  double step_ = 1;
  long first_ = 0;
  long last_ = 1;
};

struct Extent {
  Range x;
  Range y;
};

Extent extent_of(const Chart& chart) {
  Extent extent;
  const auto include = [](Range& range, double value) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  };
  for (const auto& series : chart.series) {
    for (const auto& point : series.points) {
      include(extent.x, point.x);
      include(extent.y, point.y);
      if (!point.error) continue;
      include(extent.y, point.error->low);
      include(extent.y, point.error->high);
    }
  }
  return extent;
}

std::string_view grid_paint(double tick) { return tick == 0 ? "#888" : "#e4e4e4"; }

/// Draws from the top down; `top_` is where the next part begins.
class Drawing {
 public:
  explicit Drawing(const Chart& chart) : chart_(chart) {
    body_ = text(margin, margin, chart.title, "start", R"(font-weight="bold" font-size="14")");
    legend();
    if (chart.kind == ChartKind::bar)
      bars();
    else
      plot();
  }

  [[nodiscard]] std::string svg() const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1:.0f}" width="{0}" )"
        R"(role="img" aria-label="{2}" font-family="sans-serif" font-size="12" fill="#222">)"
        "{3}{4}</svg>",
        width, top_, escape_markup(chart_.title), box(0, 0, width, top_, "#fff"), body_);
  }

 private:
  void legend() {
    constexpr double swatch = 10;
    double x = margin;
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      const auto name = abbreviate(chart_.series[i].name, longest_name);
      if (name.empty()) continue;
      if (x > margin && x + text_width(name) > width - 2 * margin) {
        x = margin;
        top_ += line_height;
      }
      body_ += box(x, top_ - swatch / 2, swatch, swatch, colour(i));
      body_ += text(x + margin, top_, name, "start");
      x += text_width(name) + 2 * margin;
    }
    if (x > margin) top_ += line_height;
  }

  /// The grid down to `bottom`, with the ticks and the label below it.
  void horizontal_axis(const Axis& axis, double bottom, std::string_view label) {
    const auto ticks = axis.ticks();
    for (const double tick : ticks) {
      body_ += stroke(axis.at(tick), top_, axis.at(tick), bottom, grid_paint(tick));
      body_ += text(axis.at(tick), bottom + line_height * 0.7, fmt::format("{:g}", tick), "middle");
    }
    body_ += text(axis.at((ticks.front() + ticks.back()) / 2), bottom + line_height * 1.7, label,
                  "middle");
    top_ = bottom + line_height * 2.7;
  }

  void bars() {
    const double top = top_;
    const double band = bar_thickness * static_cast<double>(chart_.series.size() + 1);
    double left = margin;
    for (const auto& name : chart_.categories)
      left = std::max(left, 1.5 * margin + text_width(abbreviate(name, longest_label)));
    double bottom = top;
    for (const auto& name : chart_.categories) {
      body_ += text(left - margin / 2, bottom + band / 2, abbreviate(name, longest_label), "end");
      bottom += band;
    }
    const Axis axis(extent_of(chart_).y, left, width - 2 * margin);
    horizontal_axis(axis, bottom, chart_.y_label);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      for (const auto& point : chart_.series[i].points) {
        const double middle = top + band * point.x + bar_thickness * static_cast<double>(i + 1);
        body_ += box(axis.at(std::min(0.0, point.y)), middle - bar_thickness / 2,
                     std::abs(axis.at(point.y) - axis.at(0)), bar_thickness - 1, colour(i));
        if (point.error)
          body_ +=
              stroke(axis.at(point.error->low), middle, axis.at(point.error->high), middle, "#222");
      }
    }
  }

  void plot() {
    constexpr double left = 4.5 * margin;
    constexpr double right = width - 2 * margin;
    const auto extent = extent_of(chart_);
    const double bottom = top_ + plot_height;
    const Axis across(extent.x, left, right);
    const Axis up(extent.y, bottom, top_);
    for (const double tick : up.ticks()) {
      body_ += stroke(left, up.at(tick), right, up.at(tick), grid_paint(tick));
      body_ += text(left - margin / 2, up.at(tick), fmt::format("{:g}", tick), "end");
    }
    body_ += text(plot_height / 2 - bottom, margin, chart_.y_label, "middle",
                  R"svg(transform="rotate(-90)")svg");
    horizontal_axis(across, bottom, chart_.x_label);
    for (std::size_t i = 0; i < chart_.series.size(); ++i) marks(i, across, up);
  }

  void marks(std::size_t index, const Axis& across, const Axis& up) {
    const auto& series = chart_.series[index];
    const bool joined = chart_.kind == ChartKind::line && series.points.size() > 1;
    std::string path;
    for (const auto& point : series.points) {
      const double x = across.at(point.x);
      const double y = up.at(point.y);
      path += fmt::format("{:.1f},{:.1f} ", x, y);
      if (point.error)
        body_ += stroke(x, up.at(point.error->low), x, up.at(point.error->high), colour(index));
      if (!joined)
        body_ += fmt::format(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="{}"><title>{}</title></circle>)", x, y,
            colour(index), escape_markup(series.name));
    }
    if (joined)
      body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)",
                           path, colour(index));
  }

  const Chart& chart_;
  std::string body_;
  double top_ = margin + 1.4 * line_height;
};

}  // namespace

std::string to_svg(const Chart& chart) {
  auto finite = chart;
  for (auto& series : finite.series) {
    std::erase_if(series.points, [](const ChartPoint& point) {
      const auto error = point.error.value_or(Range());
      return !std::isfinite(point.x + point.y + error.low + error.high);
    });
  }
  return Drawing(finite).svg();
}

}  // namespace rowsight

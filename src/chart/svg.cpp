#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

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
constexpr double wide_letter_width = 12.5;  // Chinese, Japanese, Korean and emoji.
constexpr double widest_label = 230;
constexpr double widest_name = 560;

/// Okabe and Ito's colours, which colour-blind readers can tell apart; then darker and paler ones,
/// for reports that compare many methods.
constexpr std::array<std::string_view, 18> palette = {
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00",
    "#777777", "#c9bc1f", "#332288", "#882255", "#99ddbb", "#000000",
    "#8c5a1b", "#ffb3b3", "#1b5e20", "#c3b1ff", "#ff2e88", "#00d5e0"};

std::string_view colour(std::size_t series) { return palette[series % palette.size()]; }

/// A character's width is counted at its first byte.
double byte_width(char c) {
  const auto byte = static_cast<unsigned char>(c);
  if (byte < 0x80) return letter_width;
  return byte < 0xC0 ? 0 : byte < 0xE3 ? letter_width + 1 : wide_letter_width;
}

double text_width(std::string_view text) {
  double pixels = 0;
  for (const char c : text) pixels += byte_width(c);
  return pixels;
}

std::size_t bytes_within(std::string_view text, double pixels) {
  std::size_t bytes = 0;
  while (bytes < text.size() && (pixels -= byte_width(text[bytes])) >= 0) ++bytes;
  return bytes;
}

std::string fitted(std::string_view text, double pixels) {
  return abbreviate(text, bytes_within(text, pixels));
}

/// One line or two, broken at a space if there is one.
std::vector<std::string> wrapped(std::string_view text, double pixels) {
  const auto fitting = bytes_within(text, pixels);
  if (fitting == text.size()) return {std::string(text)};
  const auto space = text.rfind(' ', fitting);
  const auto end = space != std::string_view::npos && space > fitting / 2 ? space : fitting;
  return {std::string(text.substr(0, end)), fitted(trim(text.substr(end)), pixels)};
}

std::string tick_text(double value) {
  const double size = std::abs(value);
  if (size < 1e5 || size >= 1e15) return fmt::format("{:.12g}", value);
  if (size < 1e6) return fmt::format("{:.12g}k", value / 1e3);
  return size < 1e9 ? fmt::format("{:.12g}M", value / 1e6) : fmt::format("{:.12g}bn", value / 1e9);
}

std::string text(double x, double y, std::string_view words, std::string_view anchor,
                 std::string_view attributes = "") {
  // Not `dy`, which in right-to-left text resvg applies to one letter only.
  constexpr double middle_to_baseline = 4.2;
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" {}>{}</text>)", x,
                     y + middle_to_baseline, anchor, attributes, escape_markup(words));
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

  /// Not widened, and so without round ticks.
  static Axis exactly(Range values, double from, double to) {
    Axis axis({0, 1}, from, to);
    axis.origin_ = values.low;
    axis.step_ = values.high > values.low ? values.high - values.low : 1;
    axis.last_ = 1;
    return axis;
  }

  [[nodiscard]] double at(double value) const {
    const auto steps = (value - origin_) / step_ - static_cast<double>(first_);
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
  double origin_ = 0;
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
  for (const auto& series : chart.series) {
    if (chart.from_zero || series.points.empty()) continue;
    const auto& first = series.points[0];
    extent = {{first.x, first.x}, {first.y, first.y}};
  }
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
  // Values that hardly differ give an axis no scale.
  for (auto* range : {&extent.x, &extent.y})
    if (range->high - range->low <= 1e-9 * std::abs(range->high)) include(*range, 0);
  return extent;
}

std::string_view grid_paint(double tick) { return tick == 0 ? "#888" : "#e4e4e4"; }

/// A bar of zero keeps a sliver of its colour.
std::string bar(const ChartPoint& point, double middle, const Axis& axis, std::string_view paint) {
  constexpr double sliver = 2;
  auto marks =
      box(axis.at(std::min(0.0, point.y)), middle - bar_thickness / 2,
          std::max(sliver, std::abs(axis.at(point.y) - axis.at(0))), bar_thickness - 1, paint);
  if (point.error)
    marks += stroke(axis.at(point.error->low), middle, axis.at(point.error->high), middle, "#222");
  return marks;
}

/// Draws from the top down; `top_` is where the next part begins.
class Drawing {
 public:
  explicit Drawing(const Chart& chart) : chart_(chart) {
    for (const auto& line : wrapped(chart.title, widest_name)) {
      body_ += text(margin, top_, line, "start", R"(font-weight="bold" font-size="14")");
      top_ += line_height;
    }
    top_ += 0.4 * line_height;
    if (chart.kind == ChartKind::pie) {
      pie();
      return;
    }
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
      const auto name = fitted(chart_.series[i].name, widest_name);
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
    auto ticks = chart_.x_ticks;
    if (ticks.empty())
      for (const double tick : axis.ticks()) ticks.push_back({tick, tick_text(tick)});
    double free_from = 0;
    for (const auto& tick : ticks) {
      const auto words = fitted(tick.text, widest_label);
      const double x = axis.at(tick.x);
      const double half = text_width(words) / 2;
      const double middle = std::min(std::max(x, half), width - half);
      if (middle - half < free_from) continue;
      free_from = middle + half + margin;
      body_ += stroke(x, top_, x, bottom, grid_paint(chart_.x_ticks.empty() ? tick.x : 1));
      body_ += text(middle, bottom + line_height * 0.7, words, "middle");
    }
    body_ += text(axis.at((ticks.front().x + ticks.back().x) / 2), bottom + line_height * 1.7,
                  fitted(label, widest_name), "middle");
    top_ = bottom + line_height * 2.7;
  }

  void label(double x, double middle, std::string_view words, std::string_view anchor) {
    constexpr double leading = 13;
    const auto lines = wrapped(words, widest_label);
    double y = middle - leading * static_cast<double>(lines.size() - 1) / 2;
    for (const auto& line : lines) {
      body_ += text(x, y, line, anchor);
      y += leading;
    }
  }

  void pie() {
    constexpr double radius = plot_height / 2;
    constexpr double centre = margin + radius;
    constexpr double key = centre + radius + 2 * margin;
    auto slices = chart_.series.empty() ? std::vector<ChartPoint>() : chart_.series[0].points;
    std::erase_if(slices, [&](const ChartPoint& slice) {
      return slice.y <= 0 || slice.x < 0 ||
             slice.x >= static_cast<double>(chart_.categories.size());
    });
    double whole = 0;
    for (const auto& slice : slices) whole += slice.y;
    const auto rim = [&](double share) {
      const double angle = 2 * std::numbers::pi * share;
      return fmt::format("{:.2f} {:.2f}", centre + radius * std::sin(angle),
                         top_ + radius - radius * std::cos(angle));
    };
    double done = 0;
    double y = top_ + line_height / 2;
    for (std::size_t i = 0; i < slices.size(); ++i) {
      const double share = slices[i].y / whole;
      // Two arcs, since one cannot draw a whole circle.
      body_ += fmt::format(
          R"(<path d="M{0} {1:.1f}L{2}A{3} {3} 0 0 1 {4}A{3} {3} 0 0 1 {5}Z" fill="{6}" stroke="#fff"/>)",
          centre, top_ + radius, rim(done), radius, rim(done + share / 2), rim(done + share),
          colour(i));
      body_ += box(key, y - 5, 10, 10, colour(i));
      body_ += text(key + 4 * margin, y, fmt::format("{:.1f}%", 100 * share), "end");
      label(key + 4.5 * margin, y, chart_.categories[static_cast<std::size_t>(slices[i].x)],
            "start");
      done += share;
      y += 1.7 * line_height;
    }
    top_ = std::max(y, top_ + plot_height + margin);
  }

  /// A category has room for just the series that have a point in it.
  void bars() {
    double left = margin;
    for (const auto& name : chart_.categories)
      left = std::max(left, 1.5 * margin + std::min(text_width(name), widest_label + margin));
    const Axis axis(extent_of(chart_).y, left, width - 2 * margin);
    std::string marks;
    double bottom = top_;
    for (std::size_t category = 0; category < chart_.categories.size(); ++category) {
      const double top = bottom;
      for (std::size_t i = 0; i < chart_.series.size(); ++i) {
        for (const auto& point : chart_.series[i].points) {
          if (point.x != static_cast<double>(category)) continue;
          bottom += bar_thickness;
          marks += bar(point, bottom, axis, colour(i));
        }
      }
      bottom = std::max(bottom, top + bar_thickness) + bar_thickness;
      label(left - margin / 2, (top + bottom) / 2, chart_.categories[category], "end");
      if (category > 0 && chart_.series.size() > 2)
        body_ += stroke(margin, top, width - 2 * margin, top, grid_paint(1));
    }
    horizontal_axis(axis, bottom, chart_.y_label);
    body_ += marks;
  }

  void plot() {
    constexpr double right = width - 2 * margin;
    const auto extent = extent_of(chart_);
    const double bottom = top_ + plot_height;
    const Axis up(extent.y, bottom, top_);
    double left = 4.5 * margin;
    for (const double tick : up.ticks())
      left = std::max(left, 2.5 * margin + text_width(tick_text(tick)));
    const auto& given = chart_.x_ticks;
    const auto across = given.empty()
                            ? Axis(extent.x, left, right)
                            : Axis::exactly({given.front().x, given.back().x}, left, right);
    for (const double tick : up.ticks()) {
      body_ += stroke(left, up.at(tick), right, up.at(tick), grid_paint(tick));
      body_ += text(left - margin / 2, up.at(tick), tick_text(tick), "end");
    }
    body_ += text(plot_height / 2 - bottom, margin, fitted(chart_.y_label, plot_height), "middle",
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
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"><title>{}</title></circle>)", x, y,
            series.points.size() > 50 ? 2.5 : 5, colour(index), escape_markup(series.name));
    }
    if (joined)
      body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)",
                           path, colour(index));
  }

  const Chart& chart_;
  std::string body_;
  double top_ = margin;
};

}  // namespace

std::string to_svg(const Chart& chart) {
  auto finite = chart;
  for (auto& series : finite.series) {
    std::erase_if(series.points, [](const ChartPoint& point) {
      const auto error = point.error.value_or(Range());
      return !std::isfinite(point.x + point.y + error.low + error.high);
    });
    // Only a result's rows come in any order.
    if (!chart.x_ticks.empty()) std::ranges::sort(series.points, {}, &ChartPoint::x);
  }
  std::erase_if(finite.x_ticks, [](const ChartTick& tick) { return !std::isfinite(tick.x); });
  std::ranges::sort(finite.x_ticks, {}, &ChartTick::x);
  return Drawing(finite).svg();
}

}  // namespace rowsight

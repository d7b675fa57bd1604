#include <algorithm>
#include <numeric>
#include <ranges>

#include "engine/render/terminal.h"

namespace rowsight {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t narrowest = 8;
/// Without a terminal, longer cells stick out of their column rather than widen it.
constexpr std::size_t widest_padded = 60;
constexpr std::size_t most_terminal_rows = 200;

using Line = std::vector<std::string>;

class Layout {
 public:
  Layout(const Rows& rows, const std::vector<Line>& lines, const Style& style)
      : cuts_(style.width > 0 && rows.columns.size() > 1) {
    for (std::size_t i = 0; i < rows.columns.size(); ++i) {
      const auto is_number = [&](const auto& row) { return to_number(row[i]).has_value(); };
      is_numeric_.push_back(std::ranges::any_of(rows.rows, is_number));
      std::size_t width = 1;
      for (const auto& line : std::span(lines).subspan(1))
        width = std::max(width, display_width(line[i]));
      // A number is never cut, though its heading may be.
      least_widths_.push_back(std::max(is_numeric_[i] ? width : 0, narrowest));
      width = std::max(width, display_width(lines[0][i]));
      widths_.push_back(std::min(
          width, std::max(style.width == 0 ? widest_padded : style.width, least_widths_[i])));
    }
    if (cuts_) narrow_to(style.width);
  }

  [[nodiscard]] std::string row(const Line& line) const {
    std::string text;
    for (std::size_t i = 0; i < line.size(); ++i) {
      const auto cell = cuts_ ? fit(line[i], widths_[i]) : line[i];
      const std::string padding(widths_[i] - std::min(widths_[i], display_width(cell)), ' ');
      text += (is_numeric_[i] ? padding + cell : cell + padding) + std::string(gap, ' ');
    }
    return text.erase(text.find_last_not_of(' ') + 1);
  }

  [[nodiscard]] std::string rule() const {
    Line line;
    for (const auto width : widths_) {
      auto& dashes = line.emplace_back();
      for (std::size_t i = 0; i < width; ++i) dashes += "─";
    }
    return row(line);
  }

 private:
  /// Narrows the widest columns until the table fits, as far as they stay legible.
  void narrow_to(std::size_t width) {
    const auto slack = [&](std::size_t i) {
      return widths_[i] > least_widths_[i] ? widths_[i] : 0;
    };
    auto total = std::accumulate(widths_.begin(), widths_.end(), gap * (widths_.size() - 1));
    for (; total > width; --total) {
      const auto widest =
          std::ranges::max(std::views::iota(std::size_t{0}, widths_.size()), {}, slack);
      if (slack(widest) == 0) return;
      --widths_[widest];
    }
  }

  std::vector<std::size_t> widths_;
  std::vector<std::size_t> least_widths_;
  std::vector<bool> is_numeric_;
  bool cuts_;
};

}  // namespace

std::string render_rows(const Rows& rows, const Style& style) {
  if (rows.columns.empty()) return "";
  const auto shown =
      style.width == 0 ? rows.rows.size() : std::min(rows.rows.size(), most_terminal_rows);
  std::vector<Line> lines(shown + 1);
  for (const auto& column : rows.columns) lines[0].push_back(one_line(column.name));
  for (std::size_t i = 0; i < shown; ++i)
    std::ranges::transform(rows.rows[i], std::back_inserter(lines[i + 1]), cell_line);

  const Layout layout(rows, lines, style);
  auto text = bold(layout.row(lines[0]), style) + "\n" + dim(layout.rule(), style) + "\n";
  for (std::size_t i = 1; i < lines.size(); ++i) text += layout.row(lines[i]) + "\n";
  if (rows.rows.empty()) text += dim("(no rows)", style) + "\n";
  if (shown < rows.rows.size()) {
    const auto rest = counted(static_cast<std::int64_t>(rows.rows.size() - shown), "more row");
    text += dim("… and " + rest + "; --format csv or --output gives all", style) + "\n";
  }
  return text;
}

}  // namespace rowsight

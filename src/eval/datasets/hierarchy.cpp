#include "eval/datasets/hierarchy.h"

#include <fmt/format.h>

#include <algorithm>

#include "eval/datasets/layouts.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Row = std::vector<std::string>;

/// A header can span columns without being merged over them; only the tree tells.
void spread_column_headers(HierarchicalTable& table) {
  for (const auto& path : table.column_paths) {
    for (const auto& [row, column] : path) {
      auto& cell = table.cells[row][path.back().column];
      if (cell.empty()) cell = table.cells[row][column];
    }
  }
}

std::string column_name(const HierarchicalTable& table, std::size_t column) {
  Row levels;
  for (std::size_t row = 0; row < table.header_rows; ++row) {
    const auto& text = table.cells[row][column];
    if (!text.empty() && std::ranges::count(levels, text) == 0) levels.push_back(text);
  }
  return levels.empty() && column < table.header_columns ? "item" : join(levels, " ");
}

std::string level_name(std::size_t level) {
  return level == 0   ? "category"
         : level == 1 ? "subcategory"
                      : fmt::format("subcategory {}", level);
}

/// Whether every cell right of the row headers is blank, or is the title of the rows below.
bool lacks_data(const HierarchicalTable& table, std::size_t row) {
  Row titles = {""};
  for (const auto& path : table.row_paths)
    for (const auto& parent : path)
      if (parent.row == row && path.back().row != row)
        titles.push_back(table.cells[row][parent.column]);
  const auto& cells = table.cells[row];
  // A row that titles nothing must be blank in its header columns too.
  const auto first = titles.size() > 1 ? std::min(table.header_columns, cells.size()) : 0;
  return std::ranges::all_of(std::span(cells).subspan(first), [&](const auto& cell) {
    return std::ranges::count(titles, cell) > 0;
  });
}

/// A note merged across the whole table would turn every column of numbers into text.
void confine_note(Row& cells) {
  if (cells.size() > 2 && std::ranges::count(cells, cells[0]) == std::ssize(cells))
    std::fill(cells.begin() + 1, cells.end(), "");
}

/// The titles above the row, outermost first. One that has a header column to itself is filled
/// down into that column instead.
Row take_parents(HierarchicalTable& table, std::size_t row) {
  const auto path = std::ranges::find(table.row_paths, row, [](auto& p) { return p.back().row; });
  Row parents;
  if (path == table.row_paths.end()) return parents;
  for (const auto& parent : *path) {
    const auto& text = table.cells[parent.row][parent.column];
    auto& own = table.cells[row][parent.column];
    if (own.empty() && parent.column < table.header_columns) own = text;
    if (own != text && !text.empty()) parents.push_back(text);
  }
  return parents;
}

}  // namespace

Grid flatten(HierarchicalTable table) {
  spread_column_headers(table);
  std::vector<Row> rows(1);
  std::vector<std::size_t> kept;
  std::size_t levels = 0;
  for (auto row = table.header_rows; row < table.cells.size(); ++row) {
    if (lacks_data(table, row)) continue;
    kept.push_back(row);
    confine_note(table.cells[row]);
    levels = std::max(levels, rows.emplace_back(take_parents(table, row)).size());
  }

  for (std::size_t level = 0; level < levels; ++level) rows[0].push_back(level_name(level));
  for (std::size_t column = 0; column < table.cells[0].size(); ++column)
    rows[0].push_back(column_name(table, column));
  for (std::size_t i = 0; i < kept.size(); ++i) {
    auto& row = rows[i + 1];
    row.resize(levels);
    row.insert(row.end(), table.cells[kept[i]].begin(), table.cells[kept[i]].end());
  }
  return make_grid(std::move(rows), table.title);
}

}  // namespace rowsight

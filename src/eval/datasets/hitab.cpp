#include <fmt/format.h>

#include <algorithm>

#include "eval/datasets/hierarchy.h"
#include "eval/datasets/layouts.h"
#include "eval/json.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;
using Cells = std::vector<std::vector<std::string>>;

/// Regions can reach past the edge of the grid.
void repeat_merged(const json& region, Cells& cells) {
  const std::size_t top = region.at("first_row");
  const std::size_t left = region.at("first_column");
  const std::size_t bottom = region.at("last_row");
  const std::size_t right = region.at("last_column");
  for (auto row = top; row <= bottom && row < cells.size(); ++row)
    for (auto column = left; column <= right && column < cells[row].size(); ++column)
      cells[row][column] = cells[top][left];
}

void collect_paths(const json& node, const HeaderPath& above, const Cells& cells,
                   std::vector<HeaderPath>& paths) {
  for (const auto& child : node.at("children")) {
    const CellAddress address{.row = child.at("row_index"), .column = child.at("column_index")};
    auto path = above;
    if (address.row < cells.size() && address.column < cells[0].size()) {
      path.push_back(address);
      paths.push_back(path);
    }
    collect_paths(child, path, cells, paths);
  }
}

HierarchicalTable read_table(const fs::path& file) {
  const auto stored = read_json(file);
  HierarchicalTable table{.title = stored.at("title"),
                          .cells = stored.at("texts"),
                          .header_columns = stored.at("left_header_columns_num")};
  if (table.cells.empty()) throw Error(fmt::format("'{}' has no cells.", file.string()));
  const auto width = std::ranges::max(table.cells, {}, [](auto& row) { return row.size(); }).size();
  for (auto& row : table.cells) row.resize(width);
  for (const auto& region : stored.at("merged_regions")) repeat_merged(region, table.cells);
  collect_paths(stored.at("top_root"), {}, table.cells, table.column_paths);
  collect_paths(stored.at("left_root"), {}, table.cells, table.row_paths);

  // The stored count includes a title row that the grid lacks.
  const std::size_t with_title = stored.at("top_header_rows_num");
  table.header_rows = std::clamp<std::size_t>(with_title, 2, table.cells.size() + 1) - 1;
  for (const auto& path : table.column_paths)
    table.header_rows = std::max(table.header_rows, path.back().row + 1);
  return table;
}

}  // namespace

std::vector<Item> read_hitab(const fs::path& file, bool raw_layout) {
  const auto tables = file.parent_path() / "tables/raw";
  std::vector<Item> items;
  read_json_lines(file, [&](const json& line, std::size_t /*number*/) {
    const auto name = text_from(line.at("table_id"));
    const auto operations = line.value("aggregation", std::vector<std::string>());
    const bool lookup = operations.empty() || operations[0] == "none";
    const auto sources = [path = tables / (name + ".json"), raw_layout] {
      auto table = read_table(path);
      return std::vector<Source>{raw_layout ? make_grid(table.cells, table.title)
                                            : flatten(std::move(table))};
    };
    items.push_back({.id = line.at("id"),
                     .question = line.at("question"),
                     .kind = lookup ? "lookup" : operations[0],
                     .tables = {name},
                     .sources = sources,
                     .gold = {.scorer = "hitab", .rows = rows_from(line.at("answer"))},
                     .as_printed = raw_layout});
  });
  return items;
}

}  // namespace rowsight

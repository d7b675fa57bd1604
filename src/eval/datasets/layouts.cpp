#include "eval/datasets/layouts.h"

#include <algorithm>

#include "util/files.h"
#include "util/text.h"

namespace rowsight {

std::vector<std::string> read_lines(const std::filesystem::path& file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  auto content = read_file(file);
  if (content.starts_with(byte_order_mark)) content.erase(0, byte_order_mark.size());
  auto lines = split(replace_all(content, "\r\n", "\n"), "\n");
  if (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

Grid make_grid(std::vector<std::vector<std::string>> rows, std::string caption) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.size());
  for (auto& row : rows) row.resize(width);
  Grid grid{.name = "t", .caption = std::move(caption)};
  if (rows.empty()) return grid;
  grid.header = std::move(rows.front());
  rows.erase(rows.begin());
  grid.rows = std::move(rows);
  return grid;
}

}  // namespace rowsight

#include "table/sheet.h"

#include <algorithm>

namespace rowsight::load {

std::size_t Row::filled() const {
  return std::ranges::count_if(cells, [](Cell cell) { return !cell.empty(); });
}

std::string Row::text() const {
  std::string joined;
  for (const Cell cell : cells) {
    if (!cell.empty()) joined.append(joined.empty() ? "" : " ").append(cell.text());
  }
  return joined;
}

std::string Sheet::place(std::int64_t line) const {
  const auto place = row_word + " " + std::to_string(line & line_mask);
  return files.empty() ? place : place + " of " + files[line >> file_shift];
}

void Block::clear() {
  cells_.clear();
  rows_.clear();
  kept_.clear();
}

void Block::add_copy(const Row& row) {
  for (const Cell cell : row.cells) {
    add_cell(cell.empty() ? cell : Cell(keep(std::string(cell.text())), cell.origin()));
  }
  end_row(row);
}

}  // namespace rowsight::load

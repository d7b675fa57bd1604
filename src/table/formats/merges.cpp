#include "table/formats/merges.h"

#include <algorithm>

#include "table/limits.h"
#include "table/values/kind.h"

namespace rowsight::load {

void Merges::start(Cell cell, std::size_t left, std::size_t right, std::int64_t bottom) {
  if (left >= limit::columns) return;
  open_[left] = {std::string(cell.text()), cell.origin(), std::min(right, limit::columns - 1),
                 bottom};
}

std::size_t Merges::next_free(std::size_t column, std::int64_t number) const {
  for (auto after = open_.upper_bound(column); after != open_.begin();
       after = open_.upper_bound(column)) {
    const auto& merge = std::prev(after)->second;
    if (merge.right < column || merge.bottom < number) break;
    column = merge.right + 1;
  }
  return column;
}

void Merges::apply(std::vector<Cell>& cells, std::int64_t number) {
  std::erase_if(open_, [&](const auto& entry) { return entry.second.bottom < number; });
  // Row-group labels stand to the left of every cell that belongs to this row alone.
  std::size_t first_own = 0;
  while (first_own < cells.size() && (cells[first_own].empty() || open_.contains(first_own))) {
    ++first_own;
  }
  std::size_t covered = 0;
  for (const auto& [left, merge] : open_) {
    if (merge.text.empty() || left < covered) continue;
    covered = merge.right + 1;
    if (cells.size() < covered) cells.resize(covered);
    const Cell label(merge.text, merge.origin);
    if (left < first_own || is_year(label) || kind_of(label) != Kind::number) cells[left] = label;
    std::ranges::fill(std::span(cells).subspan(left + 1, merge.right - left),
                      Cell("", Origin::spanned));
  }
}

}  // namespace rowsight::load

#include "table/limits.h"

#include <fmt/format.h>

#include "rowsight/error.h"

namespace rowsight::load::limit {

void refuse_columns() {
  throw Error(
      fmt::format("it has more than the limit of {} columns; save those you need", columns));
}

void refuse_cell() {
  throw Error(fmt::format("a cell is larger than the limit of {} MB; shorten or split it",
                          cell_bytes / megabyte));
}

void refuse_nesting() {
  throw Error(fmt::format("it is nested deeper than the limit of {} levels; flatten it", nesting));
}

void check_tables(std::size_t count) {
  if (count <= tables) return;
  throw Error(fmt::format("it has more than the limit of {} tables; save those you need", tables));
}

void check_size(const char* what, std::size_t bytes, std::size_t most) {
  if (bytes <= most) return;
  throw Error(fmt::format("{} is larger than the limit of {} GB; save the table as CSV or Parquet",
                          what, most / gigabyte));
}

void check_expansion(std::size_t packed_bytes, std::size_t unpacked_bytes) {
  if (unpacked_bytes <= free_expansion_bytes || unpacked_bytes / expansion <= packed_bytes) return;
  throw Error(fmt::format(
      "it expands past the limit of {} times its size; save the table as plain CSV", expansion));
}

}  // namespace rowsight::load::limit

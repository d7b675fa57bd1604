#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rowsight/source.h"

namespace rowsight {

struct CellAddress {
  std::size_t row = 0;
  std::size_t column = 0;
};

/// A header cell, preceded by the headers that it stands under.
using HeaderPath = std::vector<CellAddress>;

/// A printed table whose column and row headers are trees.
struct HierarchicalTable {
  std::string title;
  /// A rectangle, headers included. A merged cell's text is repeated in all of its places.
  std::vector<std::vector<std::string>> cells;
  std::size_t header_rows = 1;
  std::size_t header_columns = 1;
  /// One for each header cell, parents before their children.
  std::vector<HeaderPath> column_paths;
  std::vector<HeaderPath> row_paths;
};

/// The table as SQL can use it. A column's name joins its header levels. Each row keeps its own
/// label, and gains a column for each level above it; rows that only title a section are dropped.
Grid flatten(HierarchicalTable table);

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "table/sheet.h"

namespace rowsight::load {

/// Cells merged with their neighbours, as a sheet's rows go by from top to bottom.
class Merges {
 public:
  /// The current row's `cell`, in column `left`, reaches to column `right` and row `bottom`.
  void start(Cell cell, std::size_t left, std::size_t right, std::int64_t bottom);
  /// The first column from `column` on that no merge covers in row `number`.
  [[nodiscard]] std::size_t next_free(std::size_t column, std::int64_t number) const;
  /// Repeats labels in each row that they cover. An amount stays in its first row only, so that it
  /// is summed once. The cells' new text lasts until the next call.
  void apply(std::vector<Cell>& cells, std::int64_t number);

 private:
  struct Merge {
    std::string text;
    Origin origin;
    std::size_t right;
    std::int64_t bottom;
  };
  std::map<std::size_t, Merge> open_;  ///< By left column.
};

}  // namespace rowsight::load

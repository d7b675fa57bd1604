#pragma once

#include <cstddef>
#include <vector>

#include "table/sheet.h"
#include "table/values/kind.h"

namespace rowsight::load {

/// The kinds of the cells in a sheet's first rows, and what they say about each row's part.
class Outline {
 public:
  explicit Outline(const Block& top);

  [[nodiscard]] std::size_t size() const { return kinds_.size(); }
  [[nodiscard]] std::size_t width() const { return width_; }
  Row operator[](std::size_t row) const { return top_[row]; }
  [[nodiscard]] Kind kind(std::size_t row, std::size_t column) const {
    return column < width_ ? kinds_[row][column] : Kind::missing;
  }

  /// The kind of most of the column's cells in the rows that follow `row`.
  [[nodiscard]] Kind kind_below(std::size_t row, std::size_t column) const;
  /// The row has names, not values, over the columns of numbers and dates. Needs such a column.
  [[nodiscard]] bool labels_values(std::size_t row) const;
  /// The row has values like those below it. Needs a column of numbers or dates.
  [[nodiscard]] bool is_data(std::size_t row) const;
  [[nodiscard]] bool has_values(std::size_t row) const;

 private:
  struct Comparison {
    int value_columns = 0;
    int alike = 0;
    int unlike = 0;
    int strays = 0;  ///< Values over text, as in a row that a stray delimiter has shifted.
    int years = 0;   ///< Over numbers that are not years.
  };
  [[nodiscard]] Comparison compare_with_below(std::size_t row) const;
  [[nodiscard]] bool counts_up(std::size_t row) const;

  const Block& top_;
  std::size_t width_ = 0;
  std::vector<std::vector<Kind>> kinds_;
};

}  // namespace rowsight::load

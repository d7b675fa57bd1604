#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "table/sheet.h"
#include "table/values/kind.h"

namespace rowsight::load {

/// The column's cells, read as numbers with one decimal mark.
struct NumberReading {
  bool possible = true;
  int scale = 0;
  int whole_digits = 0;
  bool fits_bigint = true;
  double sum = 0;
};

struct NumberEvidence {
  NumberReading with_point;
  NumberReading with_comma;
  char mark = 0;  ///< A point or comma that some cell has.
  std::int64_t unmarked = 0;
  /// Cells such as 1,234, which can be read both ways, and cells such as 1,2345, which cannot. The
  /// counting ends when there are more than `few_decisive` of those.
  std::int64_t ambiguous = 0;
  std::int64_t decisive = 0;
  static constexpr std::int64_t few_decisive = 2;
  std::int64_t bracketed = 0;
  std::string_view unit;
  bool bare = false;  ///< Some number other than zero has no unit.
  bool infinite = false;
};

struct DateEvidence {
  std::array<bool, 3> possible = {true, true, true};  ///< By `DateOrder`.
  std::string ambiguous;  ///< The first cell that is another day in another order.
  bool order_matters = false;
  bool starts_with_one = true;  ///< In every cell whose order matters, as in a monthly series.
  bool dotted = false;
  bool short_year = false;
  bool has_time = false;
  bool has_offset = false;
};

struct ClockEvidence {
  bool certain = false;
  bool padded = true;
  std::int64_t afternoon = 0;
  std::int64_t daytime = 0;
};

/// A cell to show in a notice.
struct Example {
  std::int64_t line = 0;
  std::string text;
};

/// What all the cells of a column allow it to be.
struct Survey {
  void see(Cell cell, std::int64_t line) {
    if (cell.empty()) return;
    if (kind == Kind::text && filled >= sample_size) {
      ++filled;
    } else {
      examine(cell, line);
    }
  }

  /// `missing` until there is a value; `text` once the values have no kind in common.
  Kind kind = Kind::missing;
  std::int64_t filled = 0;
  std::int64_t markers = 0;
  Example first_marker;
  Example misfit;  ///< The cell that made the column text, or first forced a decimal comma.
  /// Numbers and dates among the first `sample_size` cells.
  std::int64_t sampled_values = 0;
  std::size_t sampled_length = 0;  ///< Of the longest of them.
  static constexpr std::int64_t sample_size = 50;

  NumberEvidence numbers;
  DateEvidence dates;
  ClockEvidence clocks;
  bool yes_or_no = false;

 private:
  void examine(Cell cell, std::int64_t line);
  bool fits(Cell cell);
};

}  // namespace rowsight::load

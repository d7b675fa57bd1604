#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "table/layout/total_label.h"
#include "table/sheet.h"
#include "table/values/survey.h"

namespace rowsight::load {

/// The count and the sums of the data rows above some point.
struct RunningSums {
  RunningSums(std::int64_t rows, std::span<const Survey> surveys);

  std::int64_t rows;
  /// By column: with decimal points, and with decimal commas.
  std::vector<std::array<double, 2>> sums;
};

struct Suspect {
  TotalLabel label;
  RunningSums above;  ///< Without the other suspects.
};

/// Which of the suspects are totals, by their labels and by arithmetic. `rows` has their cells;
/// `surveys` covers the other `data_rows` rows of the table.
std::vector<bool> confirm_totals(std::span<const Suspect> suspects, const Block& rows,
                                 std::span<const Survey> surveys, std::int64_t data_rows);

}  // namespace rowsight::load

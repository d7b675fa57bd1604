#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "table/sheet.h"
#include "table/values/survey.h"

namespace rowsight::load {

/// How much a row's label says that it is a total, from least to most.
enum class TotalLabel : std::uint8_t {
  none,
  blank,    ///< The label is missing in a table whose other rows have one.
  partial,  ///< "East total", but also "Total Comfort Heating" and "All".
  average,
  bare,     ///< "Total", which is also a company.
  certain,  ///< "Subtotal", "Grand total".
};

/// Cheap enough for every row of a large file. Never `blank`.
TotalLabel total_label(const Row& row);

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

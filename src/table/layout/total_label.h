#pragma once

#include <cstdint>
#include <string_view>

#include "table/sheet.h"

namespace rowsight::load {

/// How much a row's label says that it is a total, from least to most.
enum class TotalLabel : std::uint8_t {
  none,
  blank,    ///< The label is missing in a table whose other rows have one.
  partial,  ///< "Total assets", but also "Total Comfort Heating" and "All".
  average,
  bare,     ///< "East total" and "Total", which is also a company.
  certain,  ///< "Subtotal", "Grand total".
};

/// Cheap enough for every row of a large file. Never `blank`.
TotalLabel total_label(const Row& row);
TotalLabel total_label(std::string_view text);

}  // namespace rowsight::load

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/catalog.h"
#include "table/storage/store.h"

namespace rowsight::load {

/// A sheet's typed rows in a `Store`.
struct StoredTable {
  Table table;                     ///< Named as its sheet is; the columns have no types yet.
  std::string data;                ///< A location.
  std::string totals;              ///< A location; empty when there are none.
  std::vector<std::string> files;  ///< Those that it was joined from.
};

/// Finds the table in the sheet and stores it. Nothing when the sheet is blank.
///
/// The first block's findings are stored while the rest is examined, so a regular file is read
/// once. If later rows change a type or prove not to be data, it is read again.
std::optional<StoredTable> ingest(const Sheet& sheet, const LoadOptions& options, Store& store,
                                  bool as_files, const Control& control);

}  // namespace rowsight::load

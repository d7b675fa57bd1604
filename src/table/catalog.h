#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rowsight/control.h"
#include "rowsight/source.h"
#include "table/database.h"
#include "table/notice.h"

namespace rowsight {

/// A loaded table. In SQL:
/// - `NAME` has the user's columns and data rows, in file order;
/// - `numbered.NAME` has the same, followed by `_row` (from 1) and `_source_row`;
/// - `totals.NAME` has the total and subtotal rows that were left out, if `total_rows` > 0.
/// The first table is also `t` in each. In a table joined from several files, `numbered.NAME` ends
/// with `_source_file`.
struct Table {
  std::string name;
  /// Other names in SQL: `t`, and the file's stem for the first of a file's several tables.
  std::vector<std::string> aliases;
  std::string source;   ///< The path as the user gave it, with the sheet if there is one.
  std::string caption;  ///< Titles above the table and notes below it.
  std::vector<Column> columns;
  std::int64_t rows = 0;
  std::int64_t total_rows = 0;
  std::vector<LoadNotice> notices;
  /// Changes when the file or the load options do; empty when that cannot be told.
  std::string fingerprint;
};

struct Catalog {
  std::unique_ptr<Database> database;
  std::vector<Table> tables;
};

/// Loads every source, then locks the database: from then on no SQL reaches another file, the
/// network or a setting, and memory and spill space are capped.
Catalog load_catalog(std::span<const Source> sources, const LoadOptions& options,
                     const std::filesystem::path& cache_dir, Control& control);

}  // namespace rowsight

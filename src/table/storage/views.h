#pragma once

#include <string>
#include <vector>

#include "table/catalog.h"
#include "table/storage/ingest.h"

namespace rowsight::load {

/// SQL that reads a table's rows, wherever they are.
struct Scan {
  std::string from;  ///< The user's columns come first, whatever they are called.
  std::string row;   ///< For `_row`.
  std::string line;  ///< For `_source_row`.
  std::string file;  ///< For `_source_file`; empty when there is one file.
};

/// A table that is ready to be given its name in SQL.
struct Loaded {
  Table table;
  Scan data;
  Scan totals;                     ///< Counts only if the table has total rows.
  std::vector<std::string> reads;  ///< The files that must stay open to SQL.
};

Loaded from_store(StoredTable stored);
/// Queried where they are, as one table.
Loaded from_parquet(Database& database, const std::vector<std::string>& paths);
std::vector<std::string> parquet_columns(Database& database, const std::string& path);
/// Attaches the file read-only. Gives the table called `wanted` or, if that is empty, every table.
std::vector<Loaded> from_duckdb(Database& database, const std::string& path,
                                const std::string& wanted);

/// Creates the views that `Table` describes, for its name and aliases, and sets its columns' types.
void publish(Database& database, Loaded& loaded);

}  // namespace rowsight::load

#pragma once

#include <duckdb.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/error.h"
#include "rowsight/value.h"
#include "table/handles.h"
#include "util/files.h"

namespace rowsight {

/// DuckDB refused or failed a statement; `what()` is its message.
class SqlError : public Error {
 public:
  using Error::Error;
};

/// An in-memory DuckDB database with one connection. It never loads or installs extensions.
/// One thread at a time may use it, except for `interrupt`.
class Database {
 public:
  /// What does not fit in memory spills into a private folder under `spill_parent`.
  explicit Database(
      const std::filesystem::path& spill_parent = std::filesystem::temp_directory_path());

  /// Runs trusted SQL and returns the last statement's rows. Throws `SqlError`.
  Rows query(const std::string& sql);
  /// The first cell of the result; NULL when there is no row.
  Value scalar(const std::string& sql);
  void interrupt();

  /// A private folder for working files, deleted with the database.
  [[nodiscard]] const std::filesystem::path& scratch_dir() const { return spill_.path(); }

  /// For the parts of DuckDB's C API that are not wrapped here. The database keeps ownership.
  [[nodiscard]] duckdb_connection connection() const { return connection_.get(); }

 private:
  TempDir spill_;
  DuckHandle<duckdb_database, duckdb_close> database_;
  DuckHandle<duckdb_connection, duckdb_disconnect> connection_;
};

/// A table or column name as SQL, in double quotes only where it needs them.
std::string sql_name(std::string_view name);
/// A string literal.
std::string sql_string(std::string_view text);

}  // namespace rowsight

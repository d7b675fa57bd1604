#include "table/database.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "table/result.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The words that DuckDB does not take for a name in every place.
constexpr std::string_view keywords =
    " all analyse analyze and anti any array as asc asof asymmetric at authorization between binary"
    " both by case cast check collate collation column columns concurrently constraint create cross"
    " default deferrable desc describe distinct do else end except false fetch for foreign freeze"
    " from full generated glob group having ilike in initially inner intersect interval into is"
    " isnull join lambda lateral leading left like limit map natural not notnull null offset on "
    "only"
    " or order outer overlaps pivot pivot_longer pivot_wider placing positional primary qualify"
    " references returning right select semi show similar some struct summarize symmetric table"
    " tablesample then to trailing true try_cast union unique unpack unpivot using variadic verbose"
    " when where window with ";

bool is_plain_name(std::string_view name) {
  const auto is_word = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '_');
  };
  return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, is_word) &&
         keywords.find(" " + ascii_lower(name) + " ") == std::string_view::npos;
}

}  // namespace

Database::Database(const std::filesystem::path& spill_parent) : spill_(spill_parent) {
  duckdb_config config = nullptr;
  duckdb_create_config(&config);
  const DuckHandle<duckdb_config, duckdb_destroy_config> owned_config(config);
  duckdb_set_config(config, "autoload_known_extensions", "false");
  duckdb_set_config(config, "autoinstall_known_extensions", "false");
  duckdb_set_config(config, "temp_directory", (spill_.path() / "spill").c_str());
  // In DuckDB 1.5.1 this optimiser turns `rowid + 1` into `rowid`, and so gives wrong row numbers.
  duckdb_set_config(config, "disabled_optimizers", "top_n_window_elimination");

  duckdb_database database = nullptr;
  char* problem = nullptr;
  if (duckdb_open_ext(nullptr, &database, config, &problem) == DuckDBError) {
    throw Error(fmt::format("DuckDB did not start: {}", take_string(problem)));
  }
  database_.reset(database);
  duckdb_connection connection = nullptr;
  if (duckdb_connect(database, &connection) == DuckDBError) throw Error("DuckDB did not connect.");
  connection_.reset(connection);
}

Rows Database::query(const std::string& sql) {
  duckdb_result result{};
  const std::unique_ptr<duckdb_result, decltype(&duckdb_destroy_result)> owned(
      &result, duckdb_destroy_result);
  if (duckdb_query(connection(), sql.c_str(), &result) == DuckDBError) {
    const char* message = duckdb_result_error(&result);
    throw SqlError(message != nullptr ? message : "The query failed.");
  }
  return fetch_rows(result);
}

Value Database::scalar(const std::string& sql) {
  auto result = query(sql);
  return result.rows.empty() ? Value() : std::move(result.rows[0][0]);
}

void Database::interrupt() { duckdb_interrupt(connection()); }

std::string sql_name(std::string_view name) {
  return is_plain_name(name) ? std::string(name) : '"' + replace_all(name, "\"", "\"\"") + '"';
}

std::string sql_string(std::string_view text) {
  auto literal = '\'' + replace_all(text, "'", "''") + '\'';
  if (text.find('\0') == std::string_view::npos) return literal;
  return '(' + replace_all(literal, std::string_view("\0", 1), "' || chr(0) || '") + ')';
}

}  // namespace rowsight

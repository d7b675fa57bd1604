#include "table/arrow_input.h"

#include <fmt/format.h>

#include "table/database.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// pandas adds a frame's unnamed index as a column. Numbers there only tell where the rows once
/// stood, as after filtering or sorting; labels and dates are data.
std::string users_columns(const std::vector<Column>& columns) {
  std::vector<std::string> kept;
  for (const auto& [name, type] : columns) {
    if (!name.starts_with("__index_level_")) {
      kept.push_back(sql_name(name));
    } else if (type != "BIGINT") {
      kept.push_back(sql_name(name) + " AS index");
    }
  }
  return join(kept, ", ");
}

}  // namespace

std::filesystem::path save_as_parquet(const ArrowTable& table,
                                      const std::filesystem::path& folder) {
  constexpr std::size_t longest_name = 200;
  const auto& name = table.name;
  if (trim(name).empty() || name.size() > longest_name || name.starts_with('.') ||
      name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
    throw UsageError(fmt::format("A table cannot be called '{}'; give it a short name without '/'.",
                                 abbreviate(name, longest_name)));
  }
  auto file = folder / (name + ".parquet");
  Database database(folder);
  try {
    if (duckdb_arrow_scan(database.connection(), "frame",
                          reinterpret_cast<duckdb_arrow_stream>(table.stream)) == DuckDBError)
      throw SqlError("it has no columns, or one of an unknown type");
    const auto columns = users_columns(database.query("FROM frame LIMIT 0").columns);
    database.query(fmt::format("COPY (SELECT {} FROM frame) TO {} (COMPRESSION uncompressed)",
                               columns, sql_string(file.string())));
  } catch (const SqlError& error) {
    throw Error(fmt::format("Cannot read the table '{}': {}.", name, split(error.what(), "\n")[0]));
  }
  return file;
}

}  // namespace rowsight

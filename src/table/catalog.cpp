#include "table/catalog.h"

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "table/export.h"
#include "table/names.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

std::string grid_as_csv(const Grid& grid) {
  std::string csv;
  const auto add = [&](std::vector<std::string> cells) {
    cells.resize(grid.header.size());
    for (auto& cell : cells) cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
    csv += join(cells, ",") + "\n";
  };
  add(grid.header);
  for (const auto& row : grid.rows) add(row);
  return csv;
}

std::string scan(const fs::path& path) {
  if (!fs::exists(path)) {
    throw Error(fmt::format("There is no file '{}'; check the path.", path.string()));
  }
  const auto extension = ascii_lower(path.extension().string());
  const auto file = sql_string(path.string());
  if (extension == ".parquet") return fmt::format("read_parquet({})", file);
  if (extension.find("json") != std::string::npos) return fmt::format("read_json({})", file);
  return fmt::format("read_csv({}, header = true, sample_size = -1)", file);
}

void publish(Database& database, const std::string& name, const std::string& stored) {
  database.query(fmt::format(
      "CREATE VIEW numbered.{0} AS SELECT *, rowid + 1 AS _row, rowid + 2 AS _source_row FROM {1};"
      "CREATE VIEW {0} AS FROM {1}",
      sql_name(name), stored));
}

}  // namespace

Catalog load_catalog(std::span<const Source> sources, const LoadOptions& /*options*/,
                     const fs::path& /*cache_dir*/, Control& control) {
  Catalog catalog{std::make_unique<Database>(), {}};
  auto& database = *catalog.database;
  database.query("CREATE SCHEMA numbered; CREATE SCHEMA totals; CREATE SCHEMA stored");
  Names names;
  for (const auto& source : sources) {
    control.throw_if_cancelled();
    Table table;
    fs::path path = database.scratch_dir() / "input.csv";
    if (const auto* grid = std::get_if<Grid>(&source)) {
      write_file_atomically(path, grid_as_csv(*grid));
      table = {.name = grid->name.empty() ? "t" : grid->name, .caption = grid->caption};
    } else if (std::get<std::string>(source) == "-") {
      std::ostringstream input;
      input << std::cin.rdbuf();
      write_file_atomically(path, input.str());
      table = {.name = "stdin", .source = "-"};
    } else {
      path = std::get<std::string>(source);
      table = {.name = path.stem().string(), .source = path.string()};
    }
    table.name = names.claim(table.name);
    const auto stored = fmt::format("stored.t{}", catalog.tables.size());
    database.query(fmt::format("CREATE TABLE {} AS FROM {}", stored, scan(path)));
    publish(database, table.name, stored);
    if (catalog.tables.empty() && names.claim("t") == "t") publish(database, "t", stored);
    table.columns = database.query(fmt::format("FROM {} LIMIT 0", stored)).columns;
    table.rows = std::get<std::int64_t>(database.scalar("SELECT count(*) FROM " + stored));
    catalog.tables.push_back(std::move(table));
  }
  database.query("SET enable_external_access = false; SET lock_configuration = true");
  return catalog;
}

}  // namespace rowsight

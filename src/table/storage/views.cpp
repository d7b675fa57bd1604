#include "table/storage/views.h"

#include <fmt/format.h>

#include <algorithm>

#include "table/formats/choice.h"
#include "table/limits.h"
#include "table/names.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr auto counted_rows = "row_number() OVER ()";

std::string sql_list(const std::vector<std::string>& texts) {
  std::vector<std::string> items;
  std::ranges::transform(texts, std::back_inserter(items), sql_string);
  return "[" + join(items, ", ") + "]";
}

/// Patterns that match just those files, since DuckDB looks for wildcards in every path.
std::vector<std::string> as_patterns(std::vector<std::string> paths) {
  for (auto& path : paths) {
    path = replace_all(replace_all(replace_all(path, "[", "[[]"), "*", "[*]"), "?", "[?]");
  }
  return paths;
}

void allow(Loaded& loaded, const std::vector<std::string>& paths) {
  std::ranges::copy(paths, std::back_inserter(loaded.reads));
  std::ranges::copy(as_patterns(paths), std::back_inserter(loaded.reads));
}

std::string parquet_scan(const std::vector<std::string>& paths) {
  return fmt::format("read_parquet({}, {})", sql_list(as_patterns(paths)),
                     paths.size() > 1 ? "union_by_name = true" : "hive_partitioning = false");
}

Scan scan_of(const std::string& location, const std::vector<std::string>& files) {
  Scan scan = is_file(location) ? Scan{parquet_scan({location}), "file_row_number + 1", "line"}
                                : Scan{location, "rowid + 1", "line"};
  if (files.size() > 1) {
    scan.line = fmt::format("line & {}", line_mask);
    scan.file = fmt::format("{}[(line >> {}) + 1]", sql_list(files), file_shift);
  }
  return scan;
}

std::vector<std::string> names_in(Database& database, const std::string& from) {
  std::vector<std::string> names;
  for (auto& column : database.query(fmt::format("FROM {} LIMIT 0", from)).columns) {
    names.push_back(std::move(column.name));
  }
  return names;
}

/// For a table that is typed already, and has no lines: its source rows are its row numbers.
Loaded from_relation(Database& database, const std::string& from, const std::string& row) {
  const auto names = column_names(names_in(database, from));
  if (names.size() > limit::columns) limit::refuse_columns();
  Loaded loaded{.data = {from, row, row}};
  for (const auto& name : names) loaded.table.columns.push_back({name, ""});
  loaded.table.rows = std::get<std::int64_t>(database.scalar("SELECT count(*) FROM " + from));
  return loaded;
}

std::string select(const Table& table, const Scan& scan, bool numbered) {
  std::vector<std::string> own;
  std::vector<std::string> shown;
  for (const auto& column : table.columns) {
    own.push_back(fmt::format("c{}", own.size()));
    shown.push_back(own.back() + " AS " + sql_name(column.name));
  }
  if (numbered) {
    shown.push_back(fmt::format("{} AS _row, {} AS _source_row", scan.row, scan.line));
    if (!scan.file.empty()) shown.push_back(scan.file + " AS _source_file");
  }
  return fmt::format("SELECT {} FROM {} AS source({})", join(shown, ", "), scan.from,
                     join(own, ", "));
}

}  // namespace

Loaded from_store(StoredTable stored) {
  Loaded loaded{std::move(stored.table), scan_of(stored.data, stored.files),
                scan_of(stored.totals, stored.files)};
  for (const auto& location : {stored.data, stored.totals}) {
    if (is_file(location)) allow(loaded, {location});
  }
  return loaded;
}

std::vector<std::string> parquet_columns(Database& database, const std::string& path) {
  return names_in(database, parquet_scan({path}));
}

Loaded from_parquet(Database& database, const std::vector<std::string>& paths) {
  const bool names_clash = std::ranges::any_of(
      parquet_columns(database, paths[0]),
      [](const std::string& name) { return ascii_lower(name) == "file_row_number"; });
  const std::string row_in_file = names_clash ? counted_rows : "file_row_number + 1";
  auto loaded = from_relation(database, parquet_scan(paths), row_in_file);
  if (paths.size() > 1) {
    loaded.data.row = counted_rows;
    loaded.data.file = sql_list(paths) + "[file_index::BIGINT + 1]";
  }
  allow(loaded, paths);
  return loaded;
}

std::vector<Loaded> from_duckdb(Database& database, const std::string& path,
                                const std::string& wanted) {
  const auto attached = "file_" + sha256(path).substr(0, 16);
  database.query(fmt::format("ATTACH IF NOT EXISTS {} AS {} (TYPE duckdb, READ_ONLY)",
                             sql_string(path), attached));
  struct Entry {
    std::string name;
    std::string schema;
  };
  std::vector<Entry> entries;
  const auto listing = database.query(fmt::format(
      "SELECT table_name, schema_name FROM duckdb_tables() WHERE database_name = '{}' ORDER BY ALL",
      attached));
  entries.reserve(listing.rows.size());
  for (const auto& row : listing.rows) entries.push_back({to_text(row[0]), to_text(row[1])});
  keep_wanted(entries, wanted);
  limit::check_tables(entries.size());
  std::vector<Loaded> tables;
  for (const auto& [name, schema] : entries) {
    const auto from = fmt::format("{}.{}.{}", attached, sql_name(schema), sql_name(name));
    tables.emplace_back(from_relation(database, from, counted_rows)).table.name = name;
  }
  return tables;
}

void publish(Database& database, Loaded& loaded) {
  auto& table = loaded.table;
  auto names = table.aliases;
  names.push_back(table.name);
  std::string sql;
  const auto add_view = [&](std::string_view schema, const std::string& query) {
    for (const auto& name : names) {
      sql += fmt::format("CREATE VIEW {}.{} AS {};", schema, sql_name(name), query);
    }
  };
  add_view("main", select(table, loaded.data, false));
  add_view("numbered", select(table, loaded.data, true));
  if (table.total_rows > 0) add_view("totals", select(table, loaded.totals, false));
  // For the methods that show a table as it was printed. Guarded SQL cannot name it.
  if (table.total_rows > 0) add_view("numbered_totals", select(table, loaded.totals, true));
  table.columns =
      database.query(fmt::format("{} FROM {} LIMIT 0", sql, sql_name(table.name))).columns;
}

}  // namespace rowsight::load

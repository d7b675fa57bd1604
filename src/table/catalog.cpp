#include "table/catalog.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "table/loader.h"
#include "table/names.h"
#include "util/text.h"

namespace rowsight {
namespace {

namespace fs = std::filesystem;

/// DuckDB shares a scan out in pieces of this many rows.
constexpr std::int64_t rows_per_thread = 122'880;

void check_choice(const char* option, const std::string& value,
                  const std::vector<std::string_view>& choices) {
  if (value.empty() || std::ranges::count(choices, value) > 0) return;
  throw UsageError(
      fmt::format("{} cannot be '{}'; use {}.", option, value, fmt::join(choices, " or ")));
}

void check_options(const LoadOptions& options) {
  check_choice("--totals", options.totals, {"keep", "drop"});
  check_choice("--decimal", options.decimal, {"point", "comma"});
  check_choice("--dates", options.dates, {"dmy", "mdy", "ymd"});
  const auto& delimiter = options.delimiter;
  if ((delimiter.size() > 1 && delimiter != "tab" && delimiter != "\\t") || delimiter == "\"") {
    throw UsageError("--delimiter takes one ASCII character other than a quote, or the word tab.");
  }
  if (options.header_row.value_or(0) < 0 || options.header_depth.value_or(1) < 1 ||
      options.last_row.value_or(1) < 1) {
    throw UsageError("Rows count from 1; only --header-row takes 0, for a table without a header.");
  }
}

void check_text_columns(const LoadOptions& options, const std::vector<Table>& tables) {
  if (options.text_columns.empty()) return;
  std::vector<std::string> names;
  for (const auto& table : tables) {
    for (const auto& column : table.columns) names.push_back(column.name);
  }
  for (const auto& wanted : options.text_columns) {
    if (wanted == "*" || std::ranges::find(names, fold(wanted), fold) != names.end()) continue;
    throw UsageError(
        fmt::format("--text names the unknown column '{}'{}", wanted, did_you_mean(wanted, names)));
  }
}

/// Working files go beside the cache, since the system's temporary folder may be in memory.
std::unique_ptr<Database> open_database(const fs::path& cache_dir) {
  try {
    return cache_dir.empty() ? std::make_unique<Database>()
                             : std::make_unique<Database>(fs::absolute(cache_dir) / "work");
  } catch (const Error&) {
    return std::make_unique<Database>();
  }
}

void cap_memory(Database& database, const std::string& limit) {
  // DuckDB's own limit, four fifths of what the machine or container has, leaves a model no room.
  const auto own = split(to_text(database.scalar("SELECT current_setting('memory_limit')")), " ");
  const auto half = fmt::format("{:.3f} {}", std::stod(own.front()) * 5 / 8, own.back());
  try {
    database.query("SET memory_limit = " + sql_string(limit.empty() ? half : limit));
  } catch (const SqlError&) {
    throw UsageError(fmt::format("--memory-limit cannot be '{}'; give a size such as 4GB.", limit));
  }
}

/// Own names go first, so that no alias displaces one.
void settle_names(std::vector<load::Loaded>& tables) {
  Names names;
  if (tables[0].table.name.empty()) tables[0].table.name = "t";
  if (ascii_lower(tables[0].table.name) != "t") names.take("t");
  for (auto& loaded : tables) {
    auto& table = loaded.table;
    table.name = names.claim(table.name.empty() ? "t" : table.name);
  }
  for (auto& loaded : tables) {
    std::erase_if(loaded.table.aliases,
                  [&](const std::string& alias) { return alias.empty() || !names.take(alias); });
  }
  if (ascii_lower(tables[0].table.name) != "t") tables[0].table.aliases.emplace_back("t");
}

void lock(Database& database, const std::vector<std::string>& readable) {
  std::vector<std::string> paths;
  std::ranges::transform(readable, std::back_inserter(paths), sql_string);
  database.query(
      fmt::format("SET allowed_paths = [{}]; SET max_temp_directory_size = '100GB';"
                  "SET enable_external_access = false; SET lock_configuration = true",
                  join(paths, ", ")));
}

}  // namespace

Catalog load_catalog(std::span<const Source> sources, const LoadOptions& options,
                     const fs::path& cache_dir, Control& control) {
  check_options(options);
  Catalog catalog{open_database(cache_dir), {}};
  auto& database = *catalog.database;
  cap_memory(database, options.memory_limit);
  // With more threads, DuckDB's main one spins while another does work that cannot be shared.
  database.query(
      "SET threads = 1; SET parquet_metadata_cache = true;"
      "CREATE SCHEMA numbered; CREATE SCHEMA totals; CREATE SCHEMA numbered_totals;"
      "CREATE SCHEMA stored");

  load::Loader loader(database, options, cache_dir, control);
  std::vector<load::Loaded> tables;
  for (const auto& source : sources) {
    std::ranges::move(loader.load(source), std::back_inserter(tables));
  }
  if (!tables.empty()) settle_names(tables);
  std::vector<std::string> readable;
  for (auto& loaded : tables) {
    publish(database, loaded);
    std::ranges::move(loaded.reads, std::back_inserter(readable));
    catalog.tables.push_back(std::move(loaded.table));
  }
  check_text_columns(options, catalog.tables);
  const auto is_long = [](const Table& table) { return table.rows > rows_per_thread; };
  if (std::ranges::any_of(catalog.tables, is_long)) database.query("RESET threads");
  lock(database, readable);
  return catalog;
}

}  // namespace rowsight

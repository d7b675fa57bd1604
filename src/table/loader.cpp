#include "table/loader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "table/layout/covers.h"
#include "table/layout/joiner.h"
#include "table/limits.h"
#include "table/paths.h"
#include "table/storage/cache.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

namespace fs = std::filesystem;

/// Raise it whenever the same file would load differently, so that cached tables are not used.
constexpr int loader_version = 1;
/// Smaller sources load in a fraction of a second, and are queried faster from memory.
constexpr std::uintmax_t least_cached_effort = 32 * limit::megabyte;

/// Completes the clause that an inner part throws to a sentence about `what`.
template <typename Work>
auto reading(const std::string& what, const Work& work) {
  const auto sentence = [&](std::string_view clause) {
    return Error(fmt::format("Cannot read {}: {}.",
                             what == "-" ? "standard input" : "'" + what + "'", clause));
  };
  try {
    return work();
  } catch (const SqlError& error) {
    const std::string_view message = error.what();
    auto reason = message.substr(0, message.find('\n'));
    take_suffix(reason, ".");
    throw sentence(
        fmt::format("DuckDB says \"{}\"; if the file is damaged, get a new copy", reason));
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (message.ends_with('.') || message.ends_with('?')) throw;
    throw sentence(message);
  }
}

std::string describe(const LoadOptions& options) {
  return fmt::format("{} {:?} {:?} {:?} {} {} {} {:?} {:?} {:?} {}", loader_version, options.sheet,
                     options.encoding, options.delimiter, options.header_row.value_or(-1),
                     options.header_depth.value_or(-1), options.last_row.value_or(-1),
                     options.totals, options.decimal, options.dates, options.text_columns);
}

/// Parquet files that are parts of one table.
struct ParquetGroup {
  std::vector<std::string> columns;
  std::vector<std::string> paths;
};

void add_parquet(std::vector<ParquetGroup>& groups, Database& database, const std::string& path) {
  const auto columns = parquet_columns(database, path);
  const auto alike = std::ranges::find_if(
      groups, [&](const ParquetGroup& group) { return are_alike(columns, group.columns); });
  (alike != groups.end() ? *alike : groups.emplace_back(columns)).paths.push_back(path);
}

void explain_join(std::vector<LoadNotice>& notices, const std::vector<std::string>& files) {
  if (files.size() < 2) return;
  notices.push_back({"", fmt::format("The table joins {} files with like columns, '{}' to '{}'; "
                                     "name them one by one to keep them apart.",
                                     files.size(), files.front(), files.back())});
}

/// A lone table takes the source's name. Several keep their own, and the first answers to both.
void name_tables(std::vector<Loaded>& tables, const std::string& path, bool is_one_file) {
  const auto common = tidy_text(common_name(path));
  for (std::size_t i = 0; i < tables.size(); ++i) {
    auto& table = tables[i].table;
    const auto own = one_line(table.name);
    table.source = own.empty() ? path : fmt::format("{} [{}]", path, own);
    if (tables.size() == 1 || own.empty()) {
      table.name = common;
      if (is_one_file && !own.empty()) table.aliases = {own};
    } else {
      table.name = own;
      if (is_one_file && i == 0) table.aliases = {common};
    }
  }
}

}  // namespace

Loader::Loader(Database& database, const LoadOptions& options, fs::path cache_dir,
               const Control& control)
    : database_(database),
      options_(options),
      cache_dir_(std::move(cache_dir)),
      workspace_{database.scratch_dir(), control},
      store_(database) {}

std::vector<Loaded> Loader::load(const Source& source) {
  const auto* grid = std::get_if<Grid>(&source);
  return reading(grid != nullptr ? grid->name : std::get<std::string>(source), [&] {
    auto tables = grid != nullptr ? load_grid(*grid) : load_files(std::get<std::string>(source));
    if (tables.empty()) throw Error("it holds no table; check that it is the right file");
    return tables;
  });
}

std::vector<Loaded> Loader::load_grid(const Grid& grid) {
  std::vector<Loaded> tables;
  for (auto& stored : store({read_grid(grid, workspace_)}, false)) {
    tables.emplace_back(from_store(std::move(stored))).table.name = one_line(grid.name);
  }
  return tables;
}

std::vector<Loaded> Loader::load_files(const std::string& path) {
  const auto files = find_files(path);
  const auto state = state_of(files);
  const auto key = sha256(describe(options_) + fs::absolute(path).lexically_normal().string());
  const auto fingerprint = sha256(key + state.stamp);
  const bool large = state.effort >= least_cached_effort;
  const bool cached = large && !cache_dir_.empty();
  const CacheEntry entry(cache_dir_, key, fingerprint);

  Contents contents;
  auto stored = cached ? entry.read(store_) : std::nullopt;
  if (!stored) {
    contents = read_files(files);
    stored = store(contents.sheets, large);
    if (cached && contents.typed.empty()) entry.write(*stored);
  }
  std::vector<Loaded> tables;
  for (auto& table : *stored) {
    explain_join(table.table.notices, table.files);
    tables.push_back(from_store(std::move(table)));
  }
  std::ranges::move(contents.typed, std::back_inserter(tables));
  name_tables(tables, path, files.size() == 1);
  for (std::size_t i = 0; i < tables.size() && !state.stamp.empty(); ++i) {
    tables[i].table.fingerprint = sha256(fingerprint + std::to_string(i));
  }
  return tables;
}

Loader::Contents Loader::read_files(const std::vector<std::string>& files) {
  Contents contents;
  Joiner joiner(options_, workspace_);
  std::vector<ParquetGroup> parquet;
  const auto read = [&](const std::string& file) {
    const auto input = open_input(file, workspace_);
    if (input.format == Format::parquet) {
      return add_parquet(parquet, database_, fs::absolute(input.path).lexically_normal());
    }
    if (input.format == Format::duckdb) {
      std::ranges::move(from_duckdb(database_, fs::absolute(input.path), options_.sheet),
                        std::back_inserter(contents.typed));
      return;
    }
    contents.sheets = read_sheets(input, options_, workspace_);
    drop_covers(contents.sheets);
    if (files.size() == 1) return;
    for (const auto& sheet : contents.sheets) {
      joiner.add(sheet, tidy_text(file), contents.sheets.size() > 1 ? sheet.name : stem_of(file));
    }
  };
  for (const auto& file : files) {
    workspace_.control.throw_if_cancelled();
    reading(file, [&] { read(file); });
  }
  if (files.size() > 1) contents.sheets = joiner.finish();
  for (const auto& group : parquet) {
    auto& table = contents.typed.emplace_back(from_parquet(database_, group.paths)).table;
    if (files.size() > 1) table.name = stem_of(group.paths[0]);
    explain_join(table.notices, group.paths);
  }
  return contents;
}

std::vector<StoredTable> Loader::store(const std::vector<Sheet>& sheets, bool as_files) {
  std::vector<StoredTable> tables;
  for (const auto& sheet : sheets) {
    if (auto table = ingest(sheet, options_, store_, as_files, workspace_.control)) {
      tables.push_back(std::move(*table));
    }
  }
  return tables;
}

}  // namespace rowsight::load

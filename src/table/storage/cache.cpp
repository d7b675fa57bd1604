#include "table/storage/cache.h"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "table/limits.h"

namespace rowsight {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LoadNotice, column, text)

namespace load {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::uintmax_t most_bytes = 10 * limit::gigabyte;
constexpr auto manifest_name = "tables.json";

void link_or_copy(const fs::path& from, const fs::path& to) {
  std::error_code unlinkable;
  fs::create_hard_link(from, to, unlinkable);
  if (unlinkable) fs::copy_file(from, to);
}

/// Changes when anything writes to the file.
std::string seal(const fs::path& file) {
  return fmt::format("{} {}", fs::file_size(file),
                     fs::last_write_time(file).time_since_epoch().count());
}

Json put_file(const std::string& location, const fs::path& dir) {
  if (location.empty()) return nullptr;
  const auto name = fs::path(location).filename();
  link_or_copy(location, dir / name);
  return {{"name", name.string()}, {"seal", seal(dir / name)}};
}

std::string take_file(const Json& entry, const fs::path& dir, Store& store) {
  if (entry.is_null()) return "";
  const auto file = dir / entry.at("name").get<std::string>();
  if (entry.at("seal") != seal(file)) throw Error("A cached table was changed.");
  auto location = store.new_location(true);
  link_or_copy(file, location);
  return location;
}

Json put_table(const StoredTable& stored, const fs::path& dir) {
  const auto& table = stored.table;
  auto columns = Json::array();
  for (const auto& column : table.columns) columns.push_back(column.name);
  return {{"name", table.name},
          {"caption", table.caption},
          {"columns", columns},
          {"rows", table.rows},
          {"total_rows", table.total_rows},
          {"notices", table.notices},
          {"files", stored.files},
          {"data", put_file(stored.data, dir)},
          {"totals", put_file(stored.totals, dir)}};
}

StoredTable take_table(const Json& entry, const fs::path& dir, Store& store) {
  StoredTable stored{.table = {.name = entry.at("name"),
                               .caption = entry.at("caption"),
                               .rows = entry.at("rows"),
                               .total_rows = entry.at("total_rows"),
                               .notices = entry.at("notices")},
                     .data = take_file(entry.at("data"), dir, store),
                     .totals = take_file(entry.at("totals"), dir, store),
                     .files = entry.at("files")};
  for (const auto& name : entry.at("columns")) stored.table.columns.push_back({name, ""});
  return stored;
}

/// Keeps the newest entry whatever its size.
void evict(const fs::path& entries) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const auto& entry : fs::directory_iterator(entries)) {
    newest_first.emplace(entry.last_write_time(), entry.path());
  }
  std::uintmax_t bytes = 0;
  for (const auto& [time, dir] : newest_first) {
    const bool is_newest = bytes == 0;
    for (const auto& file : fs::directory_iterator(dir)) bytes += file.file_size();
    if (!is_newest && bytes > most_bytes) fs::remove_all(dir);
  }
}

}  // namespace

CacheEntry::CacheEntry(const fs::path& cache_dir, const std::string& key, std::string fingerprint)
    : dir_(cache_dir / "tables" / key.substr(0, 32)), fingerprint_(std::move(fingerprint)) {}

std::optional<std::vector<StoredTable>> CacheEntry::read(Store& store) const {
  try {
    const auto manifest = Json::parse(read_file(dir_ / manifest_name));
    const auto& entries = manifest.at("tables");
    if (manifest.at("check") != sha256(fingerprint_ + entries.dump())) return std::nullopt;
    std::vector<StoredTable> tables;
    for (const auto& entry : entries) tables.push_back(take_table(entry, dir_, store));
    std::error_code read_only;
    fs::last_write_time(dir_, fs::file_time_type::clock::now(), read_only);
    return tables;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void CacheEntry::write(const std::vector<StoredTable>& tables) const {
  try {
    const TempDir draft(dir_.parent_path());
    auto entries = Json::array();
    for (const auto& table : tables) entries.push_back(put_table(table, draft.path()));
    const Json manifest = {{"check", sha256(fingerprint_ + entries.dump())}, {"tables", entries}};
    write_file_atomically(draft.path() / manifest_name, manifest.dump());
    fs::remove_all(dir_);
    fs::rename(draft.path(), dir_);
    evict(dir_.parent_path());
  } catch (const std::exception&) {
    return;  // The tables are loaded all the same.
  }
}

}  // namespace load
}  // namespace rowsight

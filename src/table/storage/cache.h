#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "table/storage/ingest.h"

namespace rowsight::load {

/// The tables of one source, kept between runs as Parquet. The files are hard-linked, so a running
/// program keeps its rows when an entry is replaced. No failure of the cache is an error.
class CacheEntry {
 public:
  /// `key` names the source and its options; `fingerprint` also its present content.
  CacheEntry(const std::filesystem::path& cache_dir, const std::string& key,
             std::string fingerprint);

  /// Nothing when the entry is absent, outdated or damaged.
  std::optional<std::vector<StoredTable>> read(Store& store) const;
  /// The tables must be stored as files. Makes room by removing the entries longest unused.
  void write(const std::vector<StoredTable>& tables) const;

 private:
  std::filesystem::path dir_;
  std::string fingerprint_;
};

}  // namespace rowsight::load

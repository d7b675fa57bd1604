#include "rowsight/cache.h"

#include <fmt/format.h>

#include "engine/cache.h"
#include "rowsight/error.h"
#include "util/files.h"

namespace rowsight {
namespace fs = std::filesystem;

fs::path own_cache_dir(const fs::path& cache_dir) {
  return (cache_dir.empty() ? user_cache_dir() / "tables" : cache_dir) / "rowsight-cache-v1";
}

CacheInfo cache_info(const fs::path& cache_dir) {
  CacheInfo cache{.folder = own_cache_dir(cache_dir)};
  std::error_code stopped;
  for (fs::recursive_directory_iterator entry(cache.folder, stopped), end; !stopped && entry != end;
       entry.increment(stopped)) {
    std::error_code not_a_file;
    const auto bytes = entry->file_size(not_a_file);
    if (not_a_file) continue;
    ++cache.files;
    cache.bytes += static_cast<std::int64_t>(bytes);
  }
  return cache;
}

CacheInfo clear_cache(const fs::path& cache_dir) {
  auto cache = cache_info(cache_dir);
  std::error_code failure;
  fs::remove_all(cache.folder, failure);
  if (failure)
    throw Error(fmt::format("Cannot delete '{}': {}.", cache.folder.string(), failure.message()));
  return cache;
}

}  // namespace rowsight

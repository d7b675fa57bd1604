#pragma once

#include <cstdint>
#include <filesystem>

namespace rowsight {

struct CacheInfo {
  std::filesystem::path folder;  ///< Inside `EngineOptions::cache_dir`, and rowsight's alone.
  std::int64_t files = 0;
  std::int64_t bytes = 0;
};

/// What is kept of users' tables under `cache_dir`; empty means the user's cache folder.
CacheInfo cache_info(const std::filesystem::path& cache_dir);

/// Deletes all of that, and tells what it was. Models and other files in `cache_dir` stay.
CacheInfo clear_cache(const std::filesystem::path& cache_dir);

}  // namespace rowsight

#pragma once

#include <filesystem>

namespace rowsight {

/// The folder inside the user's `cache_dir` that gets everything derived from tables. Having one
/// of our own is what makes clearing safe, whichever folder the user names.
std::filesystem::path own_cache_dir(const std::filesystem::path& cache_dir);

}  // namespace rowsight

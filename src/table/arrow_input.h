#pragma once

#include <filesystem>

#include "rowsight/arrow.h"

namespace rowsight {

/// Writes the table into the folder, as a Parquet file whose stem is the table's name.
std::filesystem::path save_as_parquet(const ArrowTable& table, const std::filesystem::path& folder);

}  // namespace rowsight

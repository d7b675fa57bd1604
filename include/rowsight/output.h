#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "rowsight/source.h"
#include "rowsight/value.h"

namespace rowsight {

/// Throws unless `save_rows` can write there without replacing one of `inputs`. Call it before
/// the work whose result is to be saved.
void check_output(const std::filesystem::path& path, std::span<const Source> inputs);

/// Writes the format that the extension names. On failure an old file stays.
void save_rows(const Rows& rows, const std::filesystem::path& path);

/// As `save_rows` would write it to a .csv file.
std::string render_csv(const Rows& rows);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "rowsight/control.h"
#include "rowsight/source.h"
#include "rowsight/value.h"

namespace rowsight {

/// Throws unless `save_rows` can write there without replacing one of `inputs`. Call it before
/// the work whose result is to be saved.
void check_output(const std::filesystem::path& path, std::span<const Source> inputs);

/// Writes the format that the extension names. On failure an old file stays.
void save_rows(const Rows& rows, const std::filesystem::path& path);

/// As `check_output`, for `save_chart`.
void check_chart(const std::filesystem::path& path, std::span<const Source> inputs);

/// Draws the rows as SVG or PNG, in the kind of chart that suits them. Throws if none does.
/// `control` is told of characters that a PNG cannot show.
void save_chart(const Rows& rows, const std::string& title, const std::filesystem::path& path,
                const Control& control = {});

/// As `save_rows` would write it to a .csv file.
std::string render_csv(const Rows& rows);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <string>

#include "rowsight/value.h"

namespace rowsight {

/// The rows as CSV with a header. Text that a spreadsheet would run as a formula gets a leading
/// apostrophe.
std::string to_csv(const Rows& rows);

/// The cell as JSON: a `Decimal` stays exact, and NaN and infinity are null.
std::string json_value(const Value& value);

/// Throws `UsageError` unless `write_rows` knows the path's extension; for checking before work.
void check_output_path(const std::filesystem::path& path);

/// Writes CSV, Parquet, JSON or xlsx, as the extension says. On failure an old file stays.
void write_rows(const Rows& rows, const std::filesystem::path& path);

}  // namespace rowsight

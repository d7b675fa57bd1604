#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Told by content, since names lie.
enum class Format : std::uint8_t { text, xlsx, sqlite, parquet, duckdb };

/// One file, unpacked if it was gzipped.
struct Input {
  /// A file that holds `bytes`, when the format's library needs one: the user's own if possible.
  std::string path;
  std::string extension;  ///< In lower case, with its dot, and without ".gz".
  Bytes bytes;
  Format format = Format::text;
};

/// Throws for a format that rowsight recognises but does not read, saying how to convert it.
Input open_input(const std::string& path, const Workspace& workspace);

/// The text cells of any format but Parquet and DuckDB, which are typed already.
std::vector<Sheet> read_sheets(const Input& input, const LoadOptions& options,
                               const Workspace& workspace);

Sheet read_grid(const Grid& grid, const Workspace& workspace);

/// The file's name without its folder, its extension and ".gz".
std::string stem_of(const std::string& path);
std::string extension_of(const std::string& path);

}  // namespace rowsight::load

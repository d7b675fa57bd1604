#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/sheet.h"

namespace rowsight::load {

/// What stands above a sheet's data.
struct Header {
  std::size_t rows = 0;            ///< Titles included: the index of the first row of the body.
  std::vector<std::string> names;  ///< By position; they may be empty or repeat.
  /// The header's rows as written, to recognise them when they come again further down.
  std::vector<std::vector<std::string>> levels;
  std::vector<std::string> titles;
  std::vector<LoadNotice> notices;
};

/// `top` is the sheet's first block.
Header find_header(const Sheet& sheet, const Block& top, const LoadOptions& options);

}  // namespace rowsight::load

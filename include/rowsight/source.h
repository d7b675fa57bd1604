#pragma once

#include <string>
#include <variant>
#include <vector>

namespace rowsight {

/// A table already in memory, as text cells. It is typed and cleaned like a file's cells.
struct Grid {
  std::string name;
  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

/// A path ("-" is standard input) or a table in memory.
using Source = std::variant<std::string, Grid>;

/// Each option overrules one of the loader's guesses.
struct LoadOptions {
  std::string sheet;
};

}  // namespace rowsight

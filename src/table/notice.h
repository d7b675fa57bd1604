#pragma once

#include <string>

namespace rowsight {

/// A guess of the loader that could change an answer, with the option that overrules it.
struct LoadNotice {
  std::string column;  ///< The column that it affects; empty when it affects the whole table.
  std::string text;
};

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <optional>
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

/// A file, folder or glob ("-" is standard input), or a table in memory.
using Source = std::variant<std::string, Grid>;

/// Each option overrules one of the loader's guesses; when it is empty, the loader decides.
/// Rows are numbered as the user sees them: lines of a text file, rows of a sheet.
struct LoadOptions {
  std::string sheet;                         ///< The one sheet or table to take from each file.
  std::string encoding;                      ///< Any name that ICU knows.
  std::string delimiter;                     ///< One character, or "tab".
  std::optional<std::int64_t> header_row;    ///< Where the header starts; 0 when there is none.
  std::optional<std::int64_t> header_depth;  ///< How many rows the header has.
  std::optional<std::int64_t> last_row;      ///< Where the table ends; nothing above is a note.
  std::string totals;                        ///< "keep" or "drop" the rows labelled as totals.
  std::string decimal;                       ///< "point" or "comma".
  std::string dates;                         ///< "dmy", "mdy" or "ymd".
  std::vector<std::string> text_columns;     ///< Columns to keep as written; "*" is all.
  /// What queries may use before they spill to disk, such as "4GB"; by default half the memory.
  std::string memory_limit;
};

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <string_view>

#include "table/sheet.h"

namespace rowsight::load {

struct Dialect {
  char delimiter = ',';      ///< '\n' for a single column.
  bool backslashes = false;  ///< Quotes inside quotes are written \" instead of "".
};

/// Splits delimited text into rows. Lines may end in LF, CRLF or CR, also inside quotes. A cell
/// that starts with a quote but does not end with one is taken as it stands.
class CsvScanner {
 public:
  CsvScanner(std::string_view text, Dialect dialect, std::int64_t first_line)
      : at_(text.data()), end_(text.data() + text.size()), dialect_(dialect), line_(first_line) {}

  /// Adds the next row that is not blank to the block; false at the end of the text.
  bool scan_row(Block& block);

  [[nodiscard]] std::size_t bytes_left() const { return end_ - at_; }
  [[nodiscard]] std::int64_t stray_quotes() const { return stray_quotes_; }
  /// The line of a quote that nothing closes; 0 when there is none so far.
  [[nodiscard]] std::int64_t unclosed_line() const { return unclosed_line_; }

 private:
  [[nodiscard]] bool ends_cell(const char* at) const;
  std::string_view scan_cell(Block& block);
  std::string_view scan_plain();
  std::string_view scan_quoted(const char* quote, Block& block);
  [[nodiscard]] std::string unescape(std::string_view text) const;

  const char* at_;
  const char* end_;
  Dialect dialect_;
  std::int64_t line_;
  std::int64_t stray_quotes_ = 0;
  std::int64_t unclosed_line_ = 0;
};

}  // namespace rowsight::load

#include "table/formats/csv_scanner.h"

#include <array>
#include <bit>
#include <cstring>

#include "table/limits.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

/// The first of `a`, `b`, CR or LF, found sixteen bytes at a time; `end` when there is none.
[[gnu::always_inline]] inline const char* find_stop(const char* at, const char* end, char a,
                                                    char b) {
  static_assert(std::endian::native == std::endian::little);
  using Lanes = char __attribute__((vector_size(16)));
  for (; end - at >= 16; at += 16) {
    Lanes bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(
        (bytes == a) | (bytes == b) | (bytes == '\n') | (bytes == '\r'));
    if (low != 0) return at + std::countr_zero(low) / 8;
    if (high != 0) return at + 8 + std::countr_zero(high) / 8;
  }
  while (at != end && *at != a && *at != b && *at != '\n' && *at != '\r') ++at;
  return at;
}

}  // namespace

inline bool CsvScanner::ends_cell(const char* at) const {
  return at == end_ || *at == dialect_.delimiter || *at == '\n' || *at == '\r';
}

[[gnu::always_inline]] inline std::string_view CsvScanner::scan_plain() {
  const char* start = at_;
  at_ = find_stop(at_, end_, dialect_.delimiter, dialect_.delimiter);
  return {start, at_};
}

std::string CsvScanner::unescape(std::string_view text) const {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool escapes = text[i] == '"' || (text[i] == '\r' && next == '\n') ||
                         (dialect_.backslashes && text[i] == '\\' && (next == '"' || next == '\\'));
    if (escapes && next != '\0') ++i;
    plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

std::string_view CsvScanner::scan_quoted(const char* quote, Block& block) {
  const char escape = dialect_.backslashes ? '\\' : '"';
  std::int64_t breaks = 0;
  bool escaped = false;
  const char* close = quote + 1;
  for (; (close = find_stop(close, end_, '"', escape)) != end_; ++close) {
    const char next = close + 1 != end_ ? close[1] : '\0';
    if (*close == '"' && next != '"') break;
    escaped = escaped || *close != '\n';
    if (*close == '\n' || (*close == '\r' && next != '\n')) ++breaks;
    if (*close == '"' || (*close == '\\' && (next == '"' || next == '\\'))) ++close;
  }
  if (close == end_ && unclosed_line_ == 0) unclosed_line_ = line_;
  const char* after = close == end_ ? close : close + 1;
  while (!ends_cell(after) && *after == ' ') ++after;
  if (close == end_ || !ends_cell(after)) {
    ++stray_quotes_;
    return scan_plain();
  }
  at_ = after;
  line_ += breaks;
  const std::string_view text(quote + 1, close);
  if (text.size() > limit::cell_bytes) limit::refuse_cell();
  return escaped ? block.keep(unescape(text)) : text;
}

[[gnu::always_inline]] inline std::string_view CsvScanner::scan_cell(Block& block) {
  const char* first = at_;
  while (first != end_ && *first == ' ' && dialect_.delimiter != ' ') ++first;
  if (first != end_ && *first == '"' && unclosed_line_ == 0) return scan_quoted(first, block);
  auto text = scan_plain();
  // ="007" is how exports keep a spreadsheet from dropping the zeros.
  if (text.starts_with("=\"") && text.find('"', 2) == text.size() - 1) {
    return text.substr(2, text.size() - 3);
  }
  return text;
}

bool CsvScanner::scan_row(Block& block) {
  for (bool after_blank = false; at_ != end_; after_blank = true) {
    const auto line = line_;
    bool filled = false;
    for (std::size_t count = 1;; ++count, ++at_) {
      const auto text = trim_cell(scan_cell(block));
      if (text.size() > limit::cell_bytes) limit::refuse_cell();
      // Spreadsheets can pad every row with thousands of empty cells.
      if (count <= limit::columns) {
        block.add_cell(Cell(text));
      } else if (!text.empty()) {
        limit::refuse_columns();
      }
      filled = filled || !text.empty();
      if (at_ == end_ || *at_ == '\n' || *at_ == '\r') break;
    }
    if (at_ != end_ && *at_ == '\r') ++at_;
    if (at_ != end_ && *at_ == '\n') ++at_;
    ++line_;
    if (filled) {
      block.end_row({.line = line, .after_blank = after_blank});
      return true;
    }
    block.abandon_row();
  }
  return false;
}

}  // namespace rowsight::load

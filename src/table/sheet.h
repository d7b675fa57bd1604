#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/notice.h"

/// The loader's inner parts. An `Error` thrown here is a clause about the file ("it is empty;
/// ..."), which `load_catalog` completes to a sentence.
namespace rowsight::load {

enum class Origin : std::uint8_t {
  typed,    ///< Spelled by a person or a locale.
  stored,   ///< A number or time by the file format itself, spelled with a decimal point.
  spanned,  ///< Empty because the cell to its left is merged over it.
};

/// Trimmed text, which the cell does not own.
class Cell {
 public:
  Cell() = default;
  explicit Cell(std::string_view text, Origin origin = Origin::typed)
      : data_(text.data()), size_(static_cast<std::uint32_t>(text.size())), origin_(origin) {}

  [[nodiscard]] std::string_view text() const { return {data_, size_}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Origin origin() const { return origin_; }

 private:
  const char* data_ = "";
  std::uint32_t size_ = 0;
  Origin origin_ = Origin::typed;
};

struct Row {
  std::span<const Cell> cells;
  std::int64_t line = 0;     ///< The line or sheet row that the user sees.
  bool after_blank = false;  ///< Readers leave blank rows out and mark the next one.
  bool known_total = false;  ///< Found to be a total before its file was joined with others.

  /// Empty past the row's end.
  Cell operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : Cell();
  }
  [[nodiscard]] std::size_t filled() const;
  /// The filled cells, joined by spaces.
  [[nodiscard]] std::string text() const;
};

/// Consecutive rows. Their text belongs to the sheet that they came from, or to the block.
class Block {
 public:
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  Row operator[](std::size_t index) const {
    const auto& entry = rows_[index];
    const std::size_t begin = index == 0 ? 0 : rows_[index - 1].end;
    return {std::span(cells_).subspan(begin, entry.end - begin), entry.line, entry.after_blank,
            entry.known_total};
  }
  /// Whether a reader should stop, having taken `bytes` of input for this block.
  [[nodiscard]] bool full(std::size_t bytes) const {
    return cells_.size() + rows_.size() >= 500'000 || bytes >= 16'000'000;
  }

  void clear();
  /// A copy of the text that lasts until `clear`.
  std::string_view keep(std::string text) { return kept_.emplace_back(std::move(text)); }
  void add_cell(Cell cell) { cells_.push_back(cell); }
  /// Makes a row of the cells added since the last one; `like` gives all but the cells.
  void end_row(const Row& like) {
    rows_.push_back({cells_.size(), like.line, like.after_blank, like.known_total});
  }
  void abandon_row() { cells_.resize(rows_.empty() ? 0 : rows_.back().end); }
  void add_copy(const Row& row);

 private:
  struct Entry {
    std::size_t end;
    std::int64_t line;
    bool after_blank;
    bool known_total;
  };
  std::vector<Cell> cells_;
  std::vector<Entry> rows_;
  std::deque<std::string> kept_;
};

/// Replaces the block's rows with the next ones; false when there are no more.
using ReadBlock = std::function<bool(Block&)>;

/// In a sheet joined from several files, the bits of `Row::line` from here up count the files.
constexpr int file_shift = 40;
constexpr std::int64_t line_mask = (std::int64_t{1} << file_shift) - 1;

/// Text cells from any format: what a file, a sheet or one table of a page holds.
struct Sheet {
  std::string name;  ///< Empty when the format has only one table.
  std::string caption;
  /// Set when the format says what the header is; the rows are then all below it.
  std::optional<std::vector<std::string>> header;
  /// Starts a pass over the rows. There may be several.
  std::function<ReadBlock()> open;
  std::vector<LoadNotice> notices;
  std::string row_word = "line";  ///< What the user calls a `Row::line`.
  char delimiter = 0;             ///< Of delimited text only.
  bool may_have_totals = true;
  bool may_be_cover = false;       ///< A workbook's sheet or a page's table might hold only prose.
  std::vector<std::string> files;  ///< Those that it was joined from.

  /// "line 7", "row 7 of may.xlsx".
  [[nodiscard]] std::string place(std::int64_t line) const;
};

}  // namespace rowsight::load

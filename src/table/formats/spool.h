#pragma once

#include <functional>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Keeps the rows of a format that is slow to parse, or cannot be read twice, for several passes.
class Spool {
 public:
  explicit Spool(const Workspace& workspace) : bytes_(workspace) {}

  /// Trims the cells and checks them against the limits.
  void add(const Row& row);
  /// The same, but leaves a blank row out, and marks the row after a gap in `numbers`.
  void add_unless_blank(Row row, std::int64_t number);
  [[nodiscard]] std::int64_t rows() const { return rows_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

  /// For `Sheet::open`.
  std::function<ReadBlock()> finish();

 private:
  ByteWriter bytes_;
  std::string record_;
  std::int64_t rows_ = 0;
  std::int64_t last_number_ = 0;
};

/// Calls `visit` with each row of one pass.
void for_each_row(const ReadBlock& read, const std::function<void(const Row&)>& visit);

}  // namespace rowsight::load

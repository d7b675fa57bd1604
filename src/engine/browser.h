#pragma once

#include <span>

#include "engine/open_files.h"

namespace rowsight {

/// Throws `UsageError` unless the window is allowed.
void check_window(Window window);

/// The part of `all` that a checked window shows.
template <typename Item>
std::vector<Item> part_of(const std::vector<Item>& all, Window window) {
  const auto first = std::min<std::int64_t>(window.offset, std::ssize(all));
  const auto end = std::min<std::int64_t>(first + window.limit, std::ssize(all));
  return {all.begin() + first, all.begin() + end};
}

/// Fetches rows of the loaded tables for showing. It needs no model.
class Browser {
 public:
  Browser(Engine& engine, std::shared_ptr<const OpenFiles::Loaded> loaded, Control& control)
      : engine_(engine), loaded_(std::move(loaded)), control_(control) {}

  Page page(const TableView& view, Window window);
  /// The whole row of each.
  std::vector<Rows> rows_of(std::span<const Evidence> evidence);
  /// Fills in the first row that holds each verdict's text, in a column that `sql` names.
  void place(std::span<PlacedVerdict> verdicts, const std::string& sql);

 private:
  Rows query(const std::string& sql);
  [[nodiscard]] const TableDescription& table(const std::string& name) const;
  /// In the order of `numbers`.
  Page fetch(const TableDescription& table, const std::vector<std::int64_t>& numbers);

  Engine& engine_;
  std::shared_ptr<const OpenFiles::Loaded> loaded_;
  Control& control_;
};

}  // namespace rowsight

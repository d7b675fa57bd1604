#include "mcp/bounded.h"

#include <fmt/format.h>

#include <algorithm>

#include "rowsight/error.h"
#include "rowsight/json.h"
#include "util/text.h"

namespace rowsight::mcp {
namespace {

constexpr std::size_t most_cell_bytes = 2000;
constexpr std::size_t most_sample_bytes = 200;
constexpr std::size_t most_evidence = 10;
constexpr std::size_t most_alternative_rows = 5;

template <typename Items>
void keep(Items& items, std::size_t offset, std::size_t count) {
  items.erase(items.begin(),
              items.begin() + static_cast<std::ptrdiff_t>(std::min(offset, items.size())));
  items.resize(std::min(items.size(), count));
}

/// Returns whether it cut the cell.
bool shorten(Value& cell, std::size_t bytes) {
  auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr || text->size() <= bytes) return false;
  *text = abbreviate(*text, bytes);
  return true;
}

bool shorten(Rows& result, std::size_t bytes) {
  bool cut = false;
  for (auto& row : result.rows)
    for (auto& cell : row) cut = shorten(cell, bytes) || cut;
  return cut;
}

/// What `write` gives for `count` items, or for as few as make it fit.
template <typename Write>
std::string fitting(std::size_t count, Write write, const char* advice) {
  for (;; count = count * 3 / 4) {
    if (auto json = write(count); json.size() <= most_reply_bytes) return json;
    if (count <= 1)
      throw Error(
          fmt::format("The reply would have more than {} bytes; {}.", most_reply_bytes, advice));
  }
}

}  // namespace

std::string bounded_json(Answer answer, std::size_t offset, std::size_t rows) {
  const auto all_rows = answer.result.rows.size();
  keep(answer.result.rows, offset, rows);
  if (shorten(answer.result, most_cell_bytes))
    answer.notices.push_back(
        fmt::format("Texts are cut after {} bytes; substr() reads on.", most_cell_bytes));
  answer.text = abbreviate(answer.text, 2 * most_cell_bytes);
  if (answer.evidence.size() > most_evidence)
    answer.notices.push_back(
        fmt::format("The evidence shows only its first {} rows.", most_evidence));
  keep(answer.evidence, 0, most_evidence);
  for (auto& row : answer.evidence) {
    if (row.quote.size() <= most_cell_bytes / 4) continue;
    // A quote stays a substring of its cell, so it gets no ellipsis.
    row.quote = abbreviate(row.quote, most_cell_bytes / 4);
    row.quote.resize(row.quote.rfind("…"));
  }
  for (auto& other : answer.alternatives) {
    keep(other.result.rows, 0, most_alternative_rows);
    shorten(other.result, most_sample_bytes);
  }
  const auto write = [&](std::size_t count) {
    auto part = answer;
    keep(part.result.rows, 0, count);
    if (count < all_rows)
      part.notices.push_back(fmt::format(
          "This is {} of {} rows{}.", count, all_rows,
          offset + count < all_rows ? fmt::format("; for more, set offset to {}", offset + count)
                                    : ""));
    return to_json(part);
  };
  return fitting(answer.result.rows.size(), write, "select fewer columns");
}

std::string bounded_json(std::vector<TableDescription> tables, std::size_t offset) {
  std::size_t all_columns = 0;
  for (auto& table : tables) {
    all_columns += table.columns.size();
    table.caption = abbreviate(table.caption, most_cell_bytes);
    for (auto& column : table.columns) {
      shorten(column.min, most_sample_bytes);
      shorten(column.max, most_sample_bytes);
      for (auto& common : column.commonest) shorten(common.value, most_sample_bytes);
    }
  }
  const auto write = [&](std::size_t count) {
    std::vector<TableDescription> part;
    auto skip = offset;
    auto left = count;
    for (auto table : tables) {
      const auto size = table.columns.size();
      keep(table.columns, skip, left);
      skip -= std::min(skip, size);
      left -= table.columns.size();
      if (!table.columns.empty()) part.push_back(std::move(table));
    }
    if (offset + count < all_columns && !part.empty())
      part.back().notices.push_back(fmt::format(
          "The tables have {} columns; for more, set offset to {}.", all_columns, offset + count));
    return to_json(part);
  };
  return fitting(all_columns - std::min(offset, all_columns), write, "use sql with DESCRIBE");
}

}  // namespace rowsight::mcp

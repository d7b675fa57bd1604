#include "table/formats/spool.h"

#include <algorithm>

#include "table/limits.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

struct RowHead {
  std::int64_t line;
  std::uint32_t cells;
  std::uint16_t after_blank;
  std::uint16_t known_total;
};

/// A cell's length, with its origin in the lowest bits.
using CellHead = std::uint32_t;
constexpr unsigned origin_bits = 2;

template <typename T>
void put(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename T>
T take(std::string_view& bytes) {
  T value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

void take_row(std::string_view& bytes, Block& block) {
  const auto head = take<RowHead>(bytes);
  for (std::uint32_t i = 0; i < head.cells; ++i) {
    const auto cell = take<CellHead>(bytes);
    const auto text = bytes.substr(0, cell >> origin_bits);
    block.add_cell(Cell(text, static_cast<Origin>(cell % (1U << origin_bits))));
    bytes.remove_prefix(text.size());
  }
  block.end_row({{}, head.line, head.after_blank != 0, head.known_total != 0});
}

}  // namespace

void Spool::add(const Row& row) {
  if (row.cells.size() > limit::columns) limit::refuse_columns();
  record_.clear();
  put(record_, RowHead{row.line, static_cast<std::uint32_t>(row.cells.size()), row.after_blank,
                       row.known_total});
  for (const Cell cell : row.cells) {
    const auto text = trim_cell(cell.text());
    if (text.size() > limit::cell_bytes) limit::refuse_cell();
    put(record_, static_cast<CellHead>(text.size() << origin_bits | CellHead(cell.origin())));
    record_.append(text);
    limit::check_size("one row", record_.size(), limit::held_bytes);
  }
  bytes_.append(record_);
  ++rows_;
}

void Spool::add_unless_blank(Row row, std::int64_t number) {
  if (std::ranges::all_of(row.cells, [](Cell cell) { return trim_cell(cell.text()).empty(); })) {
    return;
  }
  row.after_blank = rows_ > 0 && number != last_number_ + 1;
  last_number_ = number;
  add(row);
}

std::function<ReadBlock()> Spool::finish() {
  return [bytes = bytes_.finish()]() -> ReadBlock {
    return [bytes, rest = bytes.view()](Block& block) mutable {
      block.clear();
      bytes.release(bytes.view().size() - rest.size());
      const auto start = rest.size();
      while (!rest.empty() && !block.full(start - rest.size())) take_row(rest, block);
      return block.size() > 0;
    };
  };
}

void for_each_row(const ReadBlock& read, const std::function<void(const Row&)>& visit) {
  for (Block block; read(block);) {
    for (std::size_t i = 0; i < block.size(); ++i) visit(block[i]);
  }
}

}  // namespace rowsight::load

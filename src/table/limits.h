#pragma once

#include <cstddef>

/// Input past these is refused. docs/files.md states them.
namespace rowsight::load::limit {

constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr std::size_t gigabyte = std::size_t{1} << 30;

constexpr std::size_t columns = 5000;
constexpr std::size_t tables = 1000;
constexpr std::size_t cell_bytes = 16 * megabyte;
constexpr std::size_t nesting = 500;
/// One part of a workbook, unzipped, and the cells of one sheet.
constexpr std::size_t sheet_bytes = 4 * gigabyte;
/// What must be in memory at once: an HTML page, a JSON record, a workbook's shared strings.
constexpr std::size_t held_bytes = gigabyte;
/// Compressed data may grow by `expansion` times, or to `free_expansion_bytes` if that is more.
constexpr std::size_t expansion = 400;
constexpr std::size_t free_expansion_bytes = 256 * megabyte;

/// Each throws an `Error` that names the limit.
[[noreturn]] void refuse_columns();
[[noreturn]] void refuse_cell();
[[noreturn]] void refuse_nesting();
void check_tables(std::size_t count);
void check_size(const char* what, std::size_t bytes, std::size_t most);
void check_expansion(std::size_t packed_bytes, std::size_t unpacked_bytes);

}  // namespace rowsight::load::limit

#pragma once

#include <cstddef>
#include <span>

#include "table/sheet.h"
#include "table/values/survey.h"

/// In each function, `surveys` covers the data rows so far, and `width` is how many columns they
/// use.
namespace rowsight::load {

/// Too empty, or too like a note, to be sure that it is data, should only such rows follow it.
bool may_be_note(const Row& row, std::size_t width);

/// A comment line, or a heading merged across the table: not data, wherever it stands.
bool is_interjection(const Row& row, std::size_t width);

/// The index of the first note among the doubtful rows that end a table; their count if none is.
std::size_t first_note(const Block& tail, std::span<const Survey> surveys, bool body_has_gaps);

/// The row stands after a blank one and has names over the columns of numbers and dates.
bool starts_another_table(const Row& row, std::span<const Survey> surveys);

}  // namespace rowsight::load

// The papers' methods work on one table of text cells: its renderings, and operations on it.
#pragma once

#include <cstdint>

#include "methods/papers/parts/lists.h"
#include "rowsight/source.h"
#include "rowsight/value.h"

namespace rowsight::papers {

/// NULL becomes blank, and a boolean "yes" or "no".
std::string cell_text(const Value& cell);
Grid grid_of(const Rows& rows);

/// The cells on one line, with bars between them. A bar inside a cell is escaped.
std::string bar_line(const Texts& cells);
/// The trimmed pieces between bars that are not escaped.
Texts bar_items(std::string_view line);

/// Caption, header, then rows numbered from 1.
std::string pipe_text(const Grid& table);
std::string markdown_text(const Grid& table);
/// A JSON object with a list for each column.
std::string columnwise_text(const Grid& table);
/// Each cell after its spreadsheet address.
std::string addressed_text(const Grid& table);
/// The column's `group_counts`, to follow a table in a prompt.
std::string groups_text(const Grid& table, std::size_t column);
/// The first Markdown table in the text, if all its rows are as wide as its header.
std::optional<Grid> markdown_table(std::string_view text);

Texts column_of(const Grid& table, std::size_t column);
Grid select_rows(const Grid& table, const Places& rows);
Grid select_columns(const Grid& table, const Places& columns);
Grid first_rows(const Grid& table, std::size_t count);
/// The same rows each time, in their order.
Grid random_rows(const Grid& table, std::size_t count);
/// `values` has one text for each row.
Grid add_column(Grid table, const std::string& name, const Texts& values);
/// The column's values and how often each occurs: commonest first, then by value.
Grid group_counts(const Grid& table, std::size_t column);

enum class SortKey : std::uint8_t {
  digits,  ///< A cell's digits, first dot and leading minus.
  fitting  ///< Dates, digits or text, whichever most of the column holds.
};
/// Stable, with the cells that have no key last.
Grid sort_by(const Grid& table, std::size_t column, bool descending, SortKey key);

/// The first column becomes the header.
Grid transposed(const Grid& table);
/// As Binder, Dater and TabSQLify prepare a table: in lower case, with dashes and slashes blank.
Grid sql_form(Grid table);

}  // namespace rowsight::papers

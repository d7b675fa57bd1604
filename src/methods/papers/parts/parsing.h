// Finds values, names and code in what a model wrote.
#pragma once

#include "methods/papers/parts/lists.h"
#include "rowsight/value.h"

namespace rowsight::papers {

/// Without white space, emphasis or quotes around it.
std::string bare(std::string_view text);
/// The first line of the text, or the items of the list that it opens with, with bars between them.
std::string opening(std::string_view text);
/// The `opening` of what follows the last "LABEL:", in any case.
std::string labelled(std::string_view text, std::string_view label);
/// What a text that opens with yes, true, no or false says.
std::optional<bool> verdict(std::string_view text);
/// A plain number as a number; anything else as text.
Value typed(const std::string& text);

struct CodeBlock {
  std::size_t begin = 0;  ///< Of the opening fence.
  std::string code;
};
/// The fenced blocks that hold SQL.
std::vector<CodeBlock> sql_blocks(std::string_view text);

/// Whatever the case.
std::optional<std::size_t> column_named(std::string_view name, const Texts& header);
/// The known names in a list with bars or commas, in the table's order; all for "*".
Places columns_named(std::string_view list, const Texts& header);
/// The row numbers and ranges, from 1, that the table has, in order; all for "*".
Places rows_named(std::string_view list, std::size_t rows);

}  // namespace rowsight::papers

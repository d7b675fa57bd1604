// Reads replies, and turns replies and query results into answers.
#pragma once

#include "methods/papers/parts/job.h"

namespace rowsight::papers {

/// Without white space, emphasis or quotes around it.
std::string bare(std::string_view text);
/// The rest of the line after the last "LABEL:", in any case. If that is blank, the next line, or
/// the items of a list there with bars between them.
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

/// The answer after the last marker: a value, a list, a verdict, or that the table does not say.
std::optional<Answer> marked_answer(const Job& job, std::string_view text);
/// Throws `StepFailed` if the reply was cut off or marks no answer.
Answer final_answer(const Job& job, const Reply& reply, const std::string& reading);
/// The cells that are not NULL, row by row.
Texts flattened(const Rows& result);
/// For a claim, a lone 1 or 0 is a verdict. With `verbalise=on`, one more call words the result.
Answer query_answer(Job& job, const std::string& sql, Rows result);
/// One call that answers from the whole table.
Answer direct_answer(Job& job, const std::string& prompt, std::string (*rendering)(const Grid&));

struct Ballot {
  std::string choice;
  int weight = 1;
};
/// For each choice the place of its first ballot, best first. The earliest wins a tie.
Places ranked(const std::vector<Ballot>& ballots);
/// Samples the call, and keeps the union of the `best` sets of rows or columns that most samples
/// name; everything if they name none.
Grid voted_rows(Job& job, const Call& call, const Grid& table, std::size_t best);
Grid voted_columns(Job& job, const Call& call, const Grid& table, std::size_t best);

}  // namespace rowsight::papers

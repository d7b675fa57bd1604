// Turns replies and query results into answers.
#pragma once

#include "methods/papers/parts/job.h"
#include "methods/papers/parts/parsing.h"

namespace rowsight::papers {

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

}  // namespace rowsight::papers

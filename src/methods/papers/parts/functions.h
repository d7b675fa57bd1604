// What the model functions of Binder and BlendSQL have in common.
#pragma once

#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/sql_text.h"

namespace rowsight::papers {

/// The row map: one answer for each row of `items`, asked `per_call` rows at a time. What a reply
/// leaves out is blank. `demand` may say what kind of answer is wanted.
Texts map_rows(Job& job, const std::string& question, const Grid& items, std::size_t per_call,
               const std::string& demand = "");
/// One call that answers from a sub-table. Throws `StepFailed` if it gives no answer.
Answer ask_table(Job& job, const std::string& question, const Grid& context,
                 const std::string& demand = "");

struct ColumnArgument {
  std::size_t column = 0;
  std::string qualifier;  ///< "a." in `a.name`.
};

// These three throw `StepFailed` if the argument is not of that kind.
std::string question_argument(const FunctionCall& call);
ColumnArgument column_argument(const FunctionCall& call, std::size_t place, const Grid& table);
/// Runs the second argument, a subquery; a list of columns stands for their every row.
Grid table_argument(Job& job, const FunctionCall& call, const Grid& table);

/// The query with the values as literals in place of the call: all after IN or SELECT alone, else
/// the first.
std::string with_values(const FunctionCall& call, const Texts& values);
/// Adds the values as a column, and gives its name.
std::string add_mapped(Job& job, Grid& table, const Texts& values);

}  // namespace rowsight::papers

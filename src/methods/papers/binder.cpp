// Binder: many sampled queries that may call the model, and a vote on their results.
#include "methods/papers/papers.h"
#include "methods/papers/parts/functions.h"
#include "methods/papers/parts/voting.h"

namespace rowsight::papers {
namespace {

constexpr std::size_t rows_per_call = 50;

std::string with_map(Job& job, const FunctionCall& call, Grid& table) {
  const auto question = question_argument(call);
  Places columns;
  for (std::size_t i = 1; i < call.arguments.size(); ++i)
    columns.push_back(column_argument(call, i, table).column);
  const auto qualifier = column_argument(call, 1, table).qualifier;
  const auto values = map_rows(job, question, select_columns(table, columns), rows_per_call);
  return call.replaced(qualifier + add_mapped(job, table, mapped(values, ascii_lower)));
}

std::string with_answer(Job& job, const FunctionCall& call, const Grid& table) {
  const auto question = question_argument(call);
  const auto answer = ask_table(job, question, table_argument(job, call, table));
  return with_values(call, mapped(flattened(answer.result), ascii_lower));
}

/// Nothing if the program fails, or has no result to a question that is not a claim.
std::optional<Rows> execute(Job& job, std::string program, Grid table) {
  try {
    while (const auto call = deepest_call(program, " llm_map llm_answer "))
      program =
          call->name() == "llm_map" ? with_map(job, *call, table) : with_answer(job, *call, table);
    auto result = job.run(table, program);
    const auto cells = flattened(result);
    if (!job.is_claim) return cells.empty() ? std::nullopt : std::optional(result);
    const auto truth = cells.empty() || cells[0] == "0" ? false
                       : cells[0] == "1"                ? true
                                                        : verdict(cells[0]);
    if (!truth || cells.size() > 1) return std::nullopt;
    return Rows{{{"answer", "BOOLEAN"}}, {{Value(*truth)}}};
  } catch (const StepFailed& failure) {
    job.trace("refused", program, failure.what());
    return std::nullopt;
  }
}

}  // namespace

Answer binder(Job& job) {
  const auto table = sql_form(job.table);
  const auto call = job.fitted({job.prompt("binder", {{"table", job.schema(table, table)}}),
                                Form::sql, job.is_claim ? 0.6 : 0.4, job.is_claim ? 50U : 20U});

  std::map<std::string, std::optional<Rows>> results;
  Texts programs;
  std::vector<Ballot> ballots;
  for (const auto& written : job.sample(call)) {
    const auto program = repair(written, table);
    if (!results.contains(program)) results[program] = execute(job, program, table);
    if (!results[program]) continue;
    const auto choice = bar_line(flattened(*results[program]));
    programs.push_back(program);
    ballots.push_back({choice, job.is_claim && choice == "yes" ? 3 : 1});
  }
  if (ballots.empty())
    throw StepFailed("None of the model's queries gave a result; read them with --trace.");
  const auto& winner = programs[ranked(ballots)[0]];
  return query_answer(job, winner, *results[winner]);
}

}  // namespace rowsight::papers

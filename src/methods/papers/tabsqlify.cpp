// TabSQLify: SQL cuts a sub-table, and the model reasons over that.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {
namespace {

/// As many rows as the original's 3,000 tokens hold.
std::size_t rows_that_fit(const Job& job, const Grid& table) {
  constexpr std::size_t most_tokens = 3000;
  auto tokens = job.count_tokens(pipe_text(first_rows(table, 0)));
  std::size_t rows = 0;
  for (const auto& row : table.rows) {
    tokens += job.count_tokens(concat("\nrow ", rows + 1, ": ", bar_line(row)));
    if (tokens > most_tokens) break;
    ++rows;
  }
  return std::max<std::size_t>(rows, 1);
}

}  // namespace

Answer tabsqlify(Job& job) {
  const auto table = sql_form(job.table);
  const auto schema = job.schema(table, first_rows(table, 3));
  std::string query;
  const auto select = [&](const std::string& prompt) -> std::optional<Rows> {
    const auto reply =
        job.ask({job.prompt(prompt, {{"table", schema}}), Form::sql, job.is_claim ? 0.3 : 0});
    query = reply.text;
    auto result = reply.truncated ? std::nullopt : job.try_run(table, query);
    return result && !flattened(*result).empty() ? result : std::nullopt;
  };
  auto result = select("tabsqlify/select");
  if (result && !job.is_claim && result->rows.size() == 1 && result->columns.size() == 1)
    return query_answer(job, query, *result);
  if (!result) result = select("tabsqlify/columns");
  if (!result) query = "SELECT * FROM t";

  auto small = result ? grid_of(*result) : table;
  small.caption = table.caption;
  const auto shown = job.show(pipe_text, job.at_most(rows_that_fit(job, small), small));
  const auto prompt = job.prompt("tabsqlify/answer", {{"query", query}, {"table", shown}});
  return final_answer(job, job.ask({.prompt = prompt, .temperature = job.is_claim ? 0.6 : 0.7}),
                      "Reasoned over the result of " + query);
}

}  // namespace rowsight::papers

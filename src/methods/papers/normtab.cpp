// NormTab: the model tidies the table once, and each question then takes one query.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {
namespace {

Reply decide(Job& job, const std::string& name, const std::string& table, double temperature) {
  return job.ask({.prompt = job.prompt("normtab/" + name, {{"table", table}}),
                  .form = Form::line,
                  .temperature = temperature,
                  .cached = true});
}

Reply rewrite(Job& job, const std::string& name, const Grid& table) {
  const auto text = job.show(markdown_text, table);
  return job.ask({.prompt = job.prompt("normtab/" + name, {{"table", text}}),
                  .temperature = 0.7,
                  .tokens = 2 * job.count_tokens(text) + 100,
                  .cached = true});
}

/// The untouched columns, then the rewritten ones; the table as it was if the rewrite is unusable.
Grid merged(Job& job, const Places& columns, const Reply& reply) {
  const auto& table = job.table;
  const auto clean = reply.truncated ? std::nullopt : markdown_table(reply.text);
  if (!clean || clean->rows.size() != table.rows.size()) {
    job.notice(
        "The model's rewrite of the table was malformed, so the original columns were kept.");
    return table;
  }
  auto others = first_places(table.header.size());
  std::erase_if(others, [&](std::size_t column) { return has(columns, column); });
  auto result = select_columns(table, others);
  for (std::size_t column = 0; column < clean->header.size(); ++column)
    result = add_column(std::move(result), clean->header[column], column_of(*clean, column));
  return result;
}

void drop_aggregate(Grid& table, const Reply& reply) {
  if (table.rows.size() > 1 && verdict(labelled(reply.text, "aggregate")) == true)
    table.rows.pop_back();
}

void turn_upright(Grid& table, const Reply& reply) {
  if (table.header.size() > 1 && mentions(ascii_lower(labelled(reply.text, "headings")), "column"))
    table = transposed(table);
}

Grid targeted(Job& job) {
  auto table = job.table;
  const auto chosen = decide(job, "columns", job.show(pipe_text, first_rows(table, 3)), 0.5);
  const auto columns = columns_named(labelled(chosen.text, "columns"), table.header);
  if (!columns.empty())
    table = merged(job, columns, rewrite(job, "rewrite", select_columns(table, columns)));
  drop_aggregate(table, decide(job, "aggregate", bar_line(table.rows.back()), 0.5));
  const auto corner =
      concat(pipe_text(first_rows(table, 3)), "\nfirst column: ", bar_line(column_of(table, 0)));
  turn_upright(table, decide(job, "headings", corner, 0.7));
  return table;
}

Grid basic(Job& job) {
  const auto reply = rewrite(job, "whole", job.table);
  auto table = merged(job, first_places(job.table.header.size()), reply);
  drop_aggregate(table, reply);
  turn_upright(table, reply);
  return table;
}

}  // namespace

Answer normtab(Job& job) {
  const auto table = job.settings.choice("mode") == "basic" ? basic(job) : targeted(job);
  job.trace("table", "normalised", pipe_text(table));
  const auto prompt = job.prompt("query", {{"table", job.schema(table, first_rows(table, 3))}});
  const auto query = job.finished(job.ask({prompt, Form::sql, job.is_claim ? 0 : 0.7}));
  return query_answer(job, query, job.run(table, query));
}

}  // namespace rowsight::papers

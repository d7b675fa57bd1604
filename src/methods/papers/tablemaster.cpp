// TableMaster: focus the table, describe it, then reason in text or with a program.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"

namespace rowsight::papers {
namespace {

constexpr std::uint32_t attempts = 4;

Reply ask(Job& job, const std::string& step, const PromptValues& values, Form form) {
  return job.ask(
      {.prompt = job.prompt("tablemaster/" + step, values), .form = form, .tokens = 1024});
}

std::optional<bool> decide(Job& job, const std::string& step, const std::string& table) {
  return verdict(
      join(job.json_field(ask(job, step, {{"table", table}}, Form::json).text, step), ""));
}

/// Appends the known columns that the reply lists under `key` and that are not yet there.
void add_listed(Job& job, const Reply& reply, const std::string& key, Places& columns) {
  for (const auto& name : job.json_field(reply.text, key)) {
    const auto column = column_named(name, job.table.header);
    if (column && !has(columns, *column)) columns.push_back(*column);
  }
}

Grid focused_rows(Job& job, const std::string& schema) {
  const auto reply = ask(job, "rows", {{"table", schema}}, Form::sql);
  const auto result = reply.truncated ? std::nullopt : job.try_run(job.table, reply.text);
  if (!result) return job.table;
  const auto chosen = grid_of(*result);
  const auto ids = place_of(chosen.header, "row_id");
  if (!ids) return job.table;
  const auto all =
      mapped(first_places(job.table.rows.size()), [](auto row) { return concat(row); });
  Places rows;
  for (const auto& id : column_of(chosen, *ids))
    if (const auto row = place_of(all, id)) rows.push_back(*row);
  return select_rows(job.table, rows);
}

/// The description of a sub-table that is widened until it suffices.
std::string description(Job& job, const std::string& whole, const std::string& schema) {
  const auto& table = job.table;
  const auto structure = ask(job, "structure", {{"table", addressed_text(table)}}, Form::json);
  const auto headers = job.json_field(structure.text, "headers");
  const PromptValues values = {{"table", whole},
                               {"headers", bar_line(headers.empty() ? table.header : headers)}};
  Places ranking;
  add_listed(job, ask(job, "ranking", values, Form::json), "ranking", ranking);
  for (const auto column : first_places(table.header.size()))
    if (!has(ranking, column)) ranking.push_back(column);
  Places columns;
  add_listed(job, structure, "key", columns);
  add_listed(job, ask(job, "columns", values, Form::json), "columns", columns);
  if (columns.empty()) columns = {ranking[0]};

  const auto rows = focused_rows(job, schema);
  while (true) {
    const auto small = pipe_text(select_columns(rows, columns));
    job.trace("table", "the table of focus", small);
    const auto prose = ask(job, "describe", {{"table", small}}, Form::prose);
    if (prose.truncated) job.notice("A description of the sub-table was cut off.");
    std::erase_if(ranking, [&](std::size_t column) { return has(columns, column); });
    if (decide(job, "sufficient", small) != false || ranking.empty()) return prose.text;
    columns.push_back(ranking[0]);
  }
}

Answer compute(Job& job, PromptValues values, const std::string& schema) {
  values["guidance"] = ask(job, "guidance", values, Form::prose).text;
  values["schema"] = schema;
  Call call{job.prompt("tablemaster/program", values), Form::sql};
  std::optional<Rows> result;
  for (; call.seed < attempts && !result; ++call.seed) {
    const auto reply = job.ask(call);
    values["program"] = reply.text;
    if (!reply.truncated) result = job.try_run(job.table, reply.text);
    call.temperature = 0.7;  // At 0, every attempt would repeat the first.
  }
  if (job.is_claim) {
    if (!result) throw StepFailed("None of the model's queries ran; read them with --trace.");
    return query_answer(job, values["program"], *result);
  }
  values["result"] = result ? pipe_text(grid_of(*result)) : "The query failed.";
  return final_answer(job, ask(job, "conclude", values, Form::line),
                      result ? "Answered from the result of " + values["program"]
                             : "Answered from the table: every query failed");
}

}  // namespace

Answer tablemaster(Job& job) {
  const auto whole = job.show(pipe_text, job.table);
  const auto schema = job.schema(job.table, job.table);
  const PromptValues values = {{"table", whole}, {"description", description(job, whole, schema)}};
  if (decide(job, "calculation", whole) == true) return compute(job, values, schema);
  return final_answer(job, ask(job, "reason", values, Form::prose),
                      "Reasoned over the table and a description of part of it");
}

}  // namespace rowsight::papers

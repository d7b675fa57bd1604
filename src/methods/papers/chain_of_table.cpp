// Chain-of-Table: up to five table operations in a fixed order, each planned and then filled in.
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/voting.h"

namespace rowsight::papers {
namespace {

constexpr std::size_t most_rows = 100;
constexpr std::size_t samples = 8;

struct State {
  Grid table;
  std::string groups;
};

Prompt argument_prompt(Job& job, const std::string& operation, const Grid& table, std::size_t rows,
                       PromptValues values = {}) {
  values["table"] = job.show(pipe_text, first_rows(table, rows));
  return job.prompt("chain_of_table/" + operation, values);
}

/// Whether none is blank, and one column holds each of them in its own row.
bool extracted(const Texts& values, const Grid& table) {
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    std::size_t row = 0;
    while (row < values.size() && !values[row].empty() &&
           mentions(table.rows[row][column], values[row]))
      ++row;
    if (row == values.size()) return true;
  }
  return false;
}

bool try_add_column(Job& job, State& state) {
  const auto& table = state.table;
  const auto shown = std::min<std::size_t>(3, table.rows.size());
  auto masked = job.question;
  for (char& c : masked)
    if (c >= '0' && c <= '9') c = '_';
  const auto reply =
      job.ask({.prompt = argument_prompt(job, "add_column", table, shown, {{"question", masked}}),
               .tokens = 200});
  const auto name = labelled(split(reply.text, "\n")[0], "column");
  const auto rule = labelled(reply.text, "rule");
  auto values = bar_items(labelled(reply.text, "values"));
  if (reply.truncated || name.empty() || rule.empty() || values.size() != shown ||
      column_named(name, table.header) || ascii_lower(name).starts_with("number of") ||
      !extracted(values, table))
    return false;

  std::vector<Call> calls;
  for (auto row = shown; row < table.rows.size(); ++row) {
    calls.push_back({argument_prompt(job, "add_value", select_rows(table, {row}), 1,
                                     {{"column", name}, {"rule", rule}}),
                     Form::line});
  }
  for (const auto& more : job.ask_all(calls)) values.push_back(labelled(more.text, "value"));
  if (values == Texts(values.size(), values[0]) || !extracted(values, table)) return false;
  for (std::size_t column = 0; column < table.header.size(); ++column)
    if (values == column_of(table, column)) return false;
  state.table = add_column(table, name, values);
  return true;
}

bool try_select_row(Job& job, State& state) {
  const auto shown = job.show(pipe_text, job.at_most(most_rows, state.table));
  const Call call{job.prompt("select_row", {{"table", shown}}), Form::line, 0.5, samples};
  state.table = voted_rows(job, call, state.table, 2);
  return true;
}

bool try_select_column(Job& job, State& state) {
  const auto shown = job.show(columnwise_text, job.at_most(most_rows, state.table));
  const Call call{job.prompt("select_column", {{"table", shown}}), Form::line, 0.5, samples};
  state.table = voted_columns(job, call, state.table, 2);
  return true;
}

bool try_group_by(Job& job, State& state) {
  const auto& table = state.table;
  const auto reply = job.ask({argument_prompt(job, "group_by", table, 5), Form::line});
  const auto column = place_of(table.header, labelled(reply.text, "column"));
  if (!column) return false;
  std::size_t distinct = 0;
  std::size_t filled = 0;
  for (const auto& group : group_counts(table, *column).rows) {
    if (group[0].empty()) continue;
    ++distinct;
    filled += std::stoul(group[1]);
  }
  if (filled == 0 || 100 * distinct > 80 * filled) return false;
  state.groups = groups_text(table, *column);
  return true;
}

bool try_sort_by(Job& job, State& state) {
  const auto& table = state.table;
  const auto reply = job.ask({argument_prompt(job, "sort_by", table, 3), Form::line});
  const auto parts = bar_items(labelled(reply.text, "sort"));
  const auto column = place_of(table.header, parts[0]);
  if (parts.size() != 3 || !column || ascii_lower(parts[2]) != "number") return false;
  const auto order = ascii_lower(parts[1]);
  if (order != "ascending" && order != "descending") return false;
  const auto rising = sort_by(table, *column, false, SortKey::digits);
  const auto falling = sort_by(table, *column, true, SortKey::digits);
  if (rising.rows == table.rows || falling.rows == table.rows) return false;
  state.table = order == "descending" ? falling : rising;
  return true;
}

struct Operation {
  std::string name;
  bool (*attempt)(Job&, State&);  ///< False, with nothing changed, if it is rejected.
};

/// The place in `open` of the next operation; nothing to stop.
std::optional<std::size_t> plan(Job& job, const State& state, const std::vector<Operation>& open,
                                const Texts& chain) {
  const bool may_stop = !chain.empty();
  if (open.empty()) return std::nullopt;
  if (open.size() == 1 && !may_stop) return 0;
  const auto about = prompt_parts("chain_of_table/operations");
  auto names = mapped(open, [](const Operation& operation) { return operation.name; });
  if (may_stop) names.emplace_back("stop");
  const auto prompt =
      argument_prompt(job, "plan", job.at_most(most_rows, state.table), most_rows,
                      {{"allowed", join(mapped(names, [&](auto& n) { return about.at(n); }), "\n")},
                       {"chain", may_stop ? join(chain, " -> ") : "nothing"}});
  const auto reply = ascii_lower(job.ask({prompt, Form::line}).text);
  std::size_t first = 0;
  for (std::size_t i = 1; i < names.size(); ++i)
    if (reply.find(names[i]) < reply.find(names[first])) first = i;
  if (first == open.size() || !mentions(reply, names[first])) return std::nullopt;
  return first;
}

}  // namespace

Answer chain_of_table(Job& job) {
  std::vector<Operation> open = {{"add_column", try_add_column},
                                 {"select_row", try_select_row},
                                 {"select_column", try_select_column},
                                 {"group_by", try_group_by},
                                 {"sort_by", try_sort_by}};
  State state{job.table};
  Texts chain;
  while (const auto next = plan(job, state, open, chain)) {
    const auto operation = open.begin() + static_cast<std::ptrdiff_t>(*next);
    if (operation->attempt(job, state)) {
      chain.push_back(operation->name);
      job.trace("table", operation->name, pipe_text(state.table) + state.groups);
      open.erase(open.begin(), operation + 1);
    } else {
      job.trace("refused", operation->name, "The table is unchanged.");
      open.erase(operation);
    }
  }
  const auto shown = job.show(pipe_text, job.at_most(most_rows, state.table)) + state.groups;
  return final_answer(job, job.ask({job.prompt("few_shot", {{"table", shown}}), Form::line}),
                      "Table operations: " + (chain.empty() ? "none" : join(chain, "; ")));
}

}  // namespace rowsight::papers

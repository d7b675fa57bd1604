#include "methods/papers/parts/functions.h"

#include <cstdlib>

#include "table/database.h"

namespace rowsight::papers {
namespace {

[[noreturn]] void refuse(const FunctionCall& call) {
  throw StepFailed(concat("The model's query has wrong arguments in ",
                          call.text(call.first, call.last + 1), "; try another method."));
}

/// Lines such as "2. Oslo", by their numbers.
Texts numbered_values(const Reply& reply, std::size_t count) {
  Texts values(count);
  auto lines = split(reply.text, "\n");
  if (reply.truncated) lines.pop_back();
  for (const auto& line : lines) {
    char* end = nullptr;
    const std::size_t number = std::strtoul(line.c_str(), &end, 10);
    if (number == 0 || number > count || (*end != '.' && *end != ':' && *end != ')')) continue;
    const auto value = bare(end + 1);
    if (ascii_lower(value) != "null") values[number - 1] = value;
  }
  return values;
}

std::string literal(const std::string& text) {
  const auto value = typed(text);
  return to_number(value) ? to_text(value) : text.empty() ? "NULL" : sql_string(text);
}

}  // namespace

Texts map_rows(Job& job, const std::string& question, const Grid& items, std::size_t per_call,
               const std::string& demand) {
  constexpr std::size_t tokens_per_value = 32;
  const auto numbered = [](const Grid& table) {
    auto text = bar_line(table.header);
    for (std::size_t i = 0; i < table.rows.size(); ++i)
      text += concat("\n", i + 1, ". ", bar_line(table.rows[i]));
    return text;
  };
  std::vector<Call> calls;
  Places sizes;
  for (std::size_t from = 0; from < items.rows.size(); from += per_call) {
    sizes.push_back(std::min(per_call, items.rows.size() - from));
    const auto rows = mapped(first_places(sizes.back()), [&](std::size_t i) { return from + i; });
    const PromptValues values = {{"question", question + demand},
                                 {"items", numbered(select_rows(items, rows))}};
    calls.push_back(
        {.prompt = job.prompt("map", values), .tokens = tokens_per_value * rows.size()});
  }
  job.count_as_read(items);
  const auto replies = job.ask_all(calls);
  Texts values;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    const auto some = numbered_values(replies[i], sizes[i]);
    values.insert(values.end(), some.begin(), some.end());
  }
  return values;
}

Answer ask_table(Job& job, const std::string& question, const Grid& context,
                 const std::string& demand) {
  const PromptValues values = {{"question", question + demand},
                               {"table", job.show(pipe_text, context)}};
  return final_answer(job, job.ask({job.prompt("few_shot", values), Form::line}), "");
}

std::string question_argument(const FunctionCall& call) {
  const auto tokens = sql_tokens(call.arguments[0]);
  if (call.arguments.size() < 2 || tokens.size() != 1 || tokens[0].is(tokens[0].text)) refuse(call);
  return tokens[0].text;
}

ColumnArgument column_argument(const FunctionCall& call, std::size_t place, const Grid& table) {
  if (place >= call.arguments.size()) refuse(call);
  const auto tokens = sql_tokens(call.arguments[place]);
  const bool qualified = tokens.size() == 3 && tokens[1].is(".");
  const auto column = qualified || tokens.size() == 1
                          ? column_named(tokens.back().text, table.header)
                          : std::nullopt;
  if (!column) refuse(call);
  return {*column, qualified ? sql_name(tokens[0].text) + "." : ""};
}

Grid table_argument(Job& job, const FunctionCall& call, const Grid& table) {
  const auto rest = join(std::span(call.arguments).subspan(1), ", ");
  const auto tokens = sql_tokens(rest);
  if (tokens.empty()) refuse(call);
  const bool is_query = tokens[0].is_one_of(" ( select with from ");
  return grid_of(job.run(table, is_query ? rest : concat("SELECT ", rest, " FROM t")));
}

std::string with_values(const FunctionCall& call, const Texts& values) {
  const auto list = values.empty() ? "NULL" : join(mapped(values, literal), ", ");
  if (call.before(1).is("in")) return call.replaced(concat("(", list, ")"));
  if (call.before(1).is("(") && call.before(2).is("in")) return call.replaced(list);
  if (call.first == 1 && call.last + 1 == call.tokens.size() && values.size() > 1)
    return call.replaced(
        concat("unnest([", join(mapped(values, sql_string), ", "), "]) AS answer"));
  return call.replaced(values.empty() ? "NULL" : concat("(", literal(values[0]), ")"));
}

std::string add_mapped(Job& job, Grid& table, const Texts& values) {
  table = add_column(std::move(table), "mapped", values);
  job.trace("table", "with the model's column", pipe_text(table));
  return table.header.back();
}

}  // namespace rowsight::papers

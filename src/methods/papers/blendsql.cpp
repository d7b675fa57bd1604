// BlendSQL: one query, whose model functions see only the rows that its other conditions leave.
#include <set>

#include "methods/papers/papers.h"
#include "methods/papers/parts/functions.h"
#include "table/database.h"

namespace rowsight::papers {
namespace {

constexpr std::string_view functions = " llmmap llmqa llmjoin ";
constexpr std::string_view comparisons = " = == <> != < <= > >= in like ilike between ";

Texts distinct(const Texts& cells) {
  std::set<std::string> seen = {""};
  Texts values;
  for (const auto& cell : cells)
    if (seen.insert(cell).second) values.push_back(cell);
  return values;
}

/// What the call's place in the query demands of its value.
struct Demand {
  enum class Kind : std::uint8_t { text, number, boolean };
  Kind kind = Kind::text;
  Texts options;

  [[nodiscard]] std::string words() const {
    constexpr std::size_t most_listed = 50;
    if (kind == Kind::boolean) return " Answer yes or no.";
    if (kind == Kind::number) return " Answer with a number.";
    if (options.empty() || options.size() > most_listed) return "";
    return " Choose from: " + bar_line(options);
  }

  /// Blank if the value cannot be made to meet the demand.
  [[nodiscard]] std::string met(const std::string& value) const {
    if (kind == Kind::boolean) return !verdict(value) ? "" : *verdict(value) ? "true" : "false";
    if (kind == Kind::number) return to_number(typed(value)) ? to_text(typed(value)) : "";
    return options.empty() ? value : closest(value, options).value_or("");
  }
};

Demand demand_on(const FunctionCall& call, const Grid& table) {
  using enum Demand::Kind;
  const std::size_t gap = call.before(1).is("(") && call.before(2).is("in") ? 2 : 1;
  const bool left = call.before(gap).is_one_of(comparisons);
  if (left || call.after(1).is_one_of(comparisons)) {
    const auto other = left ? call.before(gap + 1) : call.after(2);
    if (other.kind == SqlToken::Kind::string) return {};
    if (other.is_one_of(" true false ")) return {boolean};
    if (other.is("-") || (other.is(other.text) && to_number(typed(other.text)))) return {number};
    const auto column = column_named(other.text, table.header);
    const bool orders = (left ? call.before(gap) : call.after(1)).is_one_of(" < <= > >= between ");
    return column && !orders ? Demand{text, distinct(column_of(table, *column))} : Demand();
  }
  if ((call.before(1).is("(") && call.before(2).is_one_of(" sum avg min max ")) ||
      (call.before(1).is("by") && call.before(2).is("order")))
    return {number};
  const bool is_condition =
      call.before(1).is_one_of(" where and or not when ") && !call.after(1).is_one_of(" is not ");
  return {is_condition ? boolean : text};
}

/// A query for the rows that pass the plain conditions of the SELECT around the call. Empty unless
/// that SELECT has such conditions and reads the table alone.
std::string survivors_query(const FunctionCall& call) {
  const auto& tokens = call.tokens;
  auto at = call.first;
  int depth = tokens[at].depth;
  for (; at > 0 && !(tokens[at].is("select") && tokens[at].depth == depth); --at)
    depth = std::min(depth, tokens[at - 1].depth);
  const auto next = [&](std::string_view words) {
    do ++at;
    while (at < tokens.size() && tokens[at].depth >= depth &&
           !(tokens[at].depth == depth && tokens[at].is_one_of(words)));
    return at < tokens.size() && tokens[at].depth == depth ? tokens[at].text : "";
  };
  constexpr std::string_view ends =
      " where group order having qualify limit union except intersect ; ";
  if (next(concat(" from", ends)) != "from") return "";
  const auto from = at;
  if (next(ends) != "where" || !tokens[from + 1].is("t") || at - from > 4 ||
      mentions(call.text(from, at), ","))
    return "";
  const auto source = call.text(from, at);
  Texts conditions;
  for (std::string word = "and"; word == "and";) {
    const auto begin = at + 1;
    word = next(concat(" and or between case", ends));
    if (word == "between" && next(" and ") == "and") word = next(concat(" and or case", ends));
    if (word == "or" || word == "case") return "";
    const auto condition = call.text(begin, std::min(at, tokens.size()));
    if (!deepest_call(condition, functions)) conditions.push_back(condition);
  }
  if (conditions.empty()) return "";
  return concat("SELECT row_id ", source, " WHERE ", join(conditions, " AND "));
}

Grid as_table(const std::string& name, const Texts& values) {
  return {.header = {name}, .rows = mapped(values, [](auto& value) { return Texts{value}; })};
}

/// Adds a column with what `answers` has for each cell of another.
std::string add_answers(Job& job, Grid& table, const ColumnArgument& source,
                        std::map<std::string, std::string> answers) {
  const auto values =
      mapped(column_of(table, source.column), [&](auto& cell) { return answers[cell]; });
  return source.qualifier + add_mapped(job, table, values);
}

std::string with_map(Job& job, const FunctionCall& call, Grid& table) {
  const auto question = question_argument(call);
  const auto source = column_argument(call, 1, table);
  const auto query = survivors_query(call);
  const auto left = query.empty() ? std::nullopt : job.try_run(table, query);
  const auto rows =
      left ? mapped(flattened(*left), [](auto& id) -> std::size_t { return std::stoul(id); })
           : first_places(table.rows.size());
  const auto values = distinct(column_of(select_rows(table, rows), source.column));
  const auto demand = demand_on(call, table);
  const auto replies = map_rows(job, question, as_table(table.header[source.column], values),
                                job.settings.count("batch", 5), demand.words());
  std::map<std::string, std::string> answers;
  for (std::size_t i = 0; i < values.size(); ++i) answers[values[i]] = demand.met(replies[i]);
  const auto column = add_answers(job, table, source, answers);
  if (demand.kind == Demand::Kind::text) return call.replaced(column);
  return call.replaced(column + (demand.kind == Demand::Kind::number ? "::DOUBLE" : "::BOOLEAN"));
}

std::string with_answer(Job& job, const FunctionCall& call, const Grid& table) {
  const auto question = question_argument(call);
  const auto context = table_argument(job, call, table);
  if (context.rows.empty())
    throw StepFailed("The model's query gives LLMQA no rows to read; try another method.");
  const auto demand = demand_on(call, table);
  const auto answer = ask_table(job, question, context, demand.words());
  return with_values(call,
                     mapped(flattened(answer.result), [&](auto& v) { return demand.met(v); }));
}

std::string with_join(Job& job, const FunctionCall& call, Grid& table) {
  const auto left = column_argument(call, 0, table);
  const auto right = column_argument(call, 1, table);
  const auto options = distinct(column_of(table, right.column));
  std::map<std::string, std::string> partners;
  Texts unmatched;
  for (const auto& value : distinct(column_of(table, left.column))) {
    partners[value] = closest(value, options).value_or("");
    if (partners[value].empty()) unmatched.push_back(value);
  }
  const auto replies =
      map_rows(job, concat(prompt_parts("parts").at("join_question"), " ", bar_line(options)),
               as_table(table.header[left.column], unmatched), unmatched.size());
  for (std::size_t i = 0; i < unmatched.size(); ++i)
    partners[unmatched[i]] = closest(replies[i], options).value_or("");
  const auto column = add_answers(job, table, left, partners);
  return call.replaced(concat("(", column, "::VARCHAR = ", call.arguments[1], "::VARCHAR)"));
}

/// The cells that the question spells out.
std::string hints(const Job& job) {
  constexpr std::size_t shortest = 3;
  constexpr std::size_t most = 10;
  const auto question = fold(job.question);
  Texts found;
  for (std::size_t column = 0; column < job.table.header.size(); ++column) {
    for (const auto& value : distinct(column_of(job.table, column))) {
      if (found.size() < most && value.size() >= shortest && mentions(question, fold(value)))
        found.push_back(concat(sql_name(job.table.header[column]), " = ", sql_string(value)));
    }
  }
  return found.empty() ? "" : "\nCells that the question names: " + join(found, ", ");
}

/// Without the double braces that BlendSQL's own syntax puts around a function.
std::string unbraced(std::string sql) {
  const auto tokens = sql_tokens(sql);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is_one_of(" { } ") && tokens[i - 1].is(tokens[i].text))
      sql[tokens[i - 1].begin] = sql[tokens[i].begin] = ' ';
  }
  return sql;
}

Answer blend(Job& job) {
  auto table = job.table;
  const auto prompt =
      job.prompt("blendsql", {{"table", job.schema(table, first_rows(table, 3))},
                              {"hints", job.settings.choice("hints") == "on" ? hints(job) : ""}});
  const auto written = job.finished(job.ask({prompt, Form::sql}));
  auto query = unbraced(written);
  while (const auto call = deepest_call(query, functions)) {
    query = call->name() == "llmmap"  ? with_map(job, *call, table)
            : call->name() == "llmqa" ? with_answer(job, *call, table)
                                      : with_join(job, *call, table);
  }
  return query_answer(job, written, job.run(table, query));
}

}  // namespace

Answer blendsql(Job& job) {
  if (job.settings.choice("fallback") == "off") return blend(job);
  try {
    auto answer = blend(job);
    if (!flattened(answer.result).empty()) return answer;
    job.notice("The model's query found nothing.");
  } catch (const StepFailed& failure) {
    job.notice(failure.what());
  }
  return direct_answer(job, "zero_shot", pipe_text);
}

}  // namespace rowsight::papers

// CFMS: a coarse look at the table from three sides, then a chain of table operations.
#include "chart/chart.h"
#include "methods/papers/papers.h"
#include "methods/papers/parts/answers.h"
#include "methods/papers/parts/sql_text.h"
#include "table/database.h"

namespace rowsight::papers {
namespace {

constexpr std::size_t most_steps = 10;
constexpr std::size_t note_tokens = 300;

/// The prompt and the role have the same name.
Call coarse_call(Job& job, const std::string& name, const std::string& table,
                 Form form = Form::prose) {
  return {.prompt = job.prompt("cfms/" + name, {{"table", table}}),
          .form = form,
          .tokens = note_tokens,
          .cached = true,
          .role = name};
}

std::string note(Job& job, const std::string& heading, const Reply& reply) {
  if (reply.truncated) job.notice(concat("The coarse stage's note '", heading, "' was cut off."));
  return concat(heading, ": ", trim(reply.text), "\n");
}

/// Without a vision model, the chart's author is given what the picture would plot.
Call look_at(Job& job, const Chart& chart, const Rows& plotted) {
  if (job.settings.choice("look") == "picture" && job.can_see()) {
    auto call = coarse_call(job, "vision", "");
    call.picture = job.draw(chart);
    return call;
  }
  job.notice("Unlike in the paper, the chart was described from its data, not from a picture.");
  const auto text = concat("A ", chart_kind_name(chart.kind), " chart titled \"", chart.title,
                           "\" plots:\n", pipe_text(grid_of(plotted)));
  auto call = coarse_call(job, "look", text);
  call.role = "chart";
  return call;
}

/// Part of the knowledge tuple, and the calls that it takes when none is cached.
struct Notes {
  std::string text;
  std::size_t calls = 0;
};

Notes visual_note(Job& job, const Reply& specification) {
  const auto field = [&](const char* key) {
    return join(job.json_field(specification.text, key), " ");
  };
  const auto kind = chart_kind_named(ascii_lower(field("type")));
  const auto plotted =
      kind ? job.try_run(job.table, repair_names(field("query"), job.table.header)) : std::nullopt;
  const auto chart = plotted ? chart_of(*plotted, field("title"), kind) : std::nullopt;
  if (chart) return {note(job, "Chart", job.ask(look_at(job, *chart, *plotted))), 1};
  job.notice("The model's chart could not be drawn, so the coarse stage has no visual part.");
  return {};
}

std::string computed_note(Job& job) {
  job.notice("Unlike in the paper, SQL computed the coarse stage's statistics.");
  const auto all = job.run(job.table, "SELECT * EXCLUDE (row_id) FROM t LIMIT 0");
  Texts facts;
  for (const auto& [name, type] : all.columns) {
    if (type != "BIGINT" && type != "DOUBLE" && !type.starts_with("DECIMAL")) continue;
    const auto query =
        replace_all("SELECT max(#), min(#), round(avg(#), 4) FROM t", "#", sql_name(name));
    const auto values = grid_of(job.run(job.table, query)).rows[0];
    facts.push_back(concat(name, " has maximum ", values[0], ", minimum ", values[1], ", mean ",
                           values[2], "."));
  }
  return facts.empty() ? "" : concat("Statistics: ", join(facts, " "), "\n");
}

/// The knowledge tuple. Its three branches are blind to the question, and go in one batch.
Notes coarse_stage(Job& job) {
  const auto without = job.settings.choice("without");
  const bool computed = job.settings.choice("statistics") == "sql";
  const auto table = job.show(pipe_text, job.table);
  std::vector<Call> calls;
  if (without != "chart")
    calls.push_back(coarse_call(job, "chart", job.schema(job.table, job.table), Form::json));
  if (without != "knowledge") calls.push_back(coarse_call(job, "knowledge", table));
  if (without != "summary" && !computed) calls.push_back(coarse_call(job, "summary", table));
  const auto replies = job.ask_all(calls);

  auto reply = replies.begin();
  auto notes = without == "chart" ? Notes() : visual_note(job, *reply++);
  notes.calls += calls.size();
  if (without != "knowledge") notes.text += note(job, "Background", *reply++);
  if (without != "summary")
    notes.text += computed ? computed_note(job) : note(job, "Statistics", *reply);
  return notes;
}

struct State {
  Grid table;
  std::string groups;
  Texts history;
  std::size_t operations = 0;  ///< The steps in `history` that were valid.
  std::size_t calls = 0;
};

std::size_t known_column(std::string_view name, const Grid& table) {
  if (const auto column = column_named(name, table.header)) return *column;
  throw StepFailed(concat("there is no column ", trim(name)));
}

Grid with_new_column(Job& job, const Grid& table, const std::string& arguments) {
  const auto equals = arguments.find('=');
  const auto name = bare(arguments.substr(0, equals));
  if (equals == std::string::npos || name.empty()) throw StepFailed("write NAME = VALUES");
  if (column_named(name, table.header)) throw StepFailed("that column exists");
  const auto source = trim(std::string_view(arguments).substr(equals + 1));
  Texts values;
  if (source.starts_with('[') && source.ends_with(']')) {
    const auto list = source.substr(1, source.size() - 2);
    values = mapped(
        mentions(list, "|") || table.rows.size() == 1 ? bar_items(list) : split(list, ","), bare);
  } else {
    const auto query =
        concat("SELECT ", repair_names(source, table.header), " FROM t ORDER BY row_id");
    values = column_of(grid_of(job.run(table, query)), 0);
  }
  if (values.size() != table.rows.size()) throw StepFailed("each row needs one value");
  return add_column(table, name, values);
}

Grid sorted(const Grid& table, const std::string& arguments) {
  const auto comma = arguments.rfind(',');
  const auto order =
      comma == std::string::npos ? "" : ascii_lower(bare(arguments.substr(comma + 1)));
  const bool descending = order.starts_with("desc");
  const bool stated = descending || order.starts_with("asc");
  return sort_by(table, known_column(stated ? arguments.substr(0, comma) : arguments, table),
                 descending, SortKey::fitting);
}

/// Throws `StepFailed`, and changes nothing, if the step is not valid.
void execute(Job& job, const std::string& step, State& state) {
  const auto open = step.find('(');
  const auto close = step.rfind(')');
  if (open == std::string::npos || close == std::string::npos || close < open)
    throw StepFailed("that is no operation");
  const auto name = ascii_lower(trim(step.substr(0, open)));
  const auto arguments = step.substr(open + 1, close - open - 1);
  auto& table = state.table;
  const auto some = [](Places places) {
    if (places.empty()) throw StepFailed("that selects nothing");
    return places;
  };
  if (name == job.settings.choice("without")) throw StepFailed("that is no operation");
  if (name == "add_column")
    table = with_new_column(job, table, arguments);
  else if (name == "select_row")
    table = select_rows(table, some(rows_named(arguments, table.rows.size())));
  else if (name == "select_column")
    table = select_columns(table, some(columns_named(arguments, table.header)));
  else if (name == "group_by")
    state.groups = groups_text(table, known_column(arguments, table));
  else if (name == "sort_by")
    table = sorted(table, arguments);
  else
    throw StepFailed("that is no operation");
}

/// Takes the operation out of the instruction, with every demonstration that shows it.
void forget(Prompt& prompt, const std::string& operation) {
  const auto call = operation + "(";
  auto& messages = prompt.messages;
  auto lines = split(messages[0].text, "\n");
  std::erase_if(lines, [&](const std::string& line) { return mentions(line, call); });
  messages[0].text = join(lines, "\n");
  for (auto request = messages.begin() + 1; request + 1 != messages.end();) {
    const bool shows = mentions(request[0].text, call) || mentions(request[1].text, call);
    request = shows ? messages.erase(request, request + 2) : request + 2;
  }
}

PromptValues situation(Job& job, const std::string& notes, const State& state) {
  return {{"notes", notes},
          {"table", job.show(pipe_text, state.table) + state.groups},
          {"history", state.history.empty() ? "none" : join(state.history, "; ")}};
}

void fine_stage(Job& job, const std::string& notes, State& state) {
  for (auto left = job.settings.count("steps", most_steps); left > 0; --left) {
    auto prompt = job.prompt("cfms/step", situation(job, notes, state));
    forget(prompt, job.settings.choice("without"));
    const auto reply = job.ask({.prompt = prompt, .form = Form::line, .role = "planner"});
    ++state.calls;
    const auto step = bare(reply.text.substr(prompt.reply_start.size()));
    if (ascii_lower(step).starts_with("stop")) return;
    try {
      if (reply.truncated) throw StepFailed("it was cut off");
      execute(job, step, state);
      state.history.push_back(step);
      ++state.operations;
      job.trace("table", step, pipe_text(state.table) + state.groups);
    } catch (const StepFailed& failure) {
      constexpr std::size_t longest = 120;
      state.history.push_back(concat(abbreviate(step, longest), " was refused (",
                                     abbreviate(failure.what(), longest), ")"));
      job.trace("refused", step, failure.what());
    }
  }
}

}  // namespace

Answer cfms(Job& job) {
  const auto without = job.settings.choice("without");
  const auto notes = without == "coarse" ? Notes() : coarse_stage(job);
  State state{job.table};
  if (without != "fine") fine_stage(job, notes.text, state);
  job.trace(
      "chain", "operations, and the calls of each stage",
      concat("operations=", state.operations, " refused=", state.history.size() - state.operations,
             " coarse=", notes.calls, " fine=", state.calls));
  const auto values = situation(job, notes.text, state);
  const Call last{
      .prompt = job.prompt("cfms/answer", values), .form = Form::line, .role = "answer"};
  return final_answer(job, job.ask(last), "Table operations: " + values.at("history"));
}

}  // namespace rowsight::papers

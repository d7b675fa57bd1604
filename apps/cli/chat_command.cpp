#include <fmt/format.h>

#include "answering.h"
#include "line_reader.h"
#include "rowsight/conversation.h"
#include "rowsight/json.h"
#include "rowsight/output.h"
#include "signals.h"
#include "util/text.h"

namespace rowsight::cli {
namespace {

constexpr auto help =
    R"(Ask a question, then follow it up: "and in 2018?", "by month", "only the top three".
A line that starts with SELECT or ends in a semicolon runs as SQL.

.tables      Describe the tables
.pick N      Take the Nth of an unsure answer's other readings; 0 accepts the best guess
.save FILE   Write the last answer's rows, in the format of the extension
.new         Make the next question a fresh one
.quit        Leave, as does Ctrl-D. Ctrl-C stops a question.
)";

/// "From Oslo?", "with cash?" and "select the top three" are English.
bool is_sql(std::string_view line) {
  const auto lower = ascii_lower(line);
  return line.ends_with(';') || line.starts_with("FROM ") || line.starts_with("WITH ") ||
         (lower.starts_with("select ") && !lower.starts_with("select the "));
}

class Chat {
 public:
  Chat(Answering& answering, Invocation& run)
      : answering_(answering),
        run_(run),
        sources_(answering.sources()),
        engine_(run.engine),
        tables_(engine_.load(sources_, run.load, run.control)),
        conversation_(engine_, tables_) {}

  void run(LineReader& lines) {
    if (lines.interactive()) greet();
    while (!done_) {
      const auto line = lines.interactive() ? prompt(lines) : lines.read();
      run_.control.throw_if_cancelled();
      if (!line) break;
      if (!trim(*line).empty()) take_turn(std::string(trim(*line)));
      run_.control.throw_if_cancelled();
    }
    if (lines.interactive()) run_.status = success;
  }

 private:
  void greet() {
    for (const auto& table : engine_.describe(*tables_))
      run_.control.say(fmt::format("{}: {}, {}", table.name, counted(table.rows, "row"),
                                   counted(std::ssize(table.columns), "column")));
    run_.control.say("Ask a question, or type SQL. .help says more.");
  }

  /// Ctrl-C gives up the line that is being typed.
  std::optional<std::string> prompt(LineReader& lines) {
    const Interruptible typing(run_.control);
    auto line = lines.read();
    if (!line) run_.console.comment("\n");
    return typing.control.cancelled() ? "" : line;
  }

  void take_turn(const std::string& line) {
    Interruptible turn(run_.control);
    if (!answering_.prints_json() && turns_++ > 0 && run_.console.style().width == 0)
      run_.console.print("\n");
    try {
      if (line.starts_with('.'))
        obey(line, turn.control);
      else if (is_sql(line))
        show(conversation_.sql(line, answering_.options, turn.control),
             Answering::Detail::rows_only);
      else
        show(conversation_.ask(line, answering_.options, turn.control),
             Answering::Detail::explained);
    } catch (const std::exception& error) {
      run_.control.throw_if_cancelled();
      if (const auto* failed = dynamic_cast<const MethodFailed*>(&error))
        run_.console.comment(render_trace(failed->trace));
      const std::string message = turn.control.cancelled() ? Cancelled().what() : error.what();
      run_.control.say(message);
      if (answering_.prints_json()) run_.console.print(error_json(message) + "\n");
      run_.status = failure;
    }
    if (run_.console.style().width > 0 && !done_) run_.console.print("\n");
  }

  void show(Answer answer, Answering::Detail detail) {
    last_ = std::move(answer);
    answering_.save(last_, conversation_.question());
    answering_.print(last_, detail);
    if (last_.status == Status::unsure && !last_.sql.empty() && run_.console.style().width > 0)
      run_.control.say(last_.alternatives.empty()
                           ? "Type .pick 0 to accept it."
                           : "Type .pick 0 to accept it, or .pick 1 for the first other reading.");
  }

  void obey(const std::string& line, Control& control) {
    const auto name = line.substr(0, line.find(' '));
    const std::string argument(trim(line.substr(name.size())));
    if (name == ".quit" || name == ".exit") {
      done_ = true;
    } else if (name == ".help") {
      run_.console.comment(help);
    } else if (name == ".new") {
      conversation_.clear();
    } else if (name == ".tables") {
      const auto tables = engine_.describe(*tables_);
      run_.console.print(answering_.prints_json() ? to_json(tables) + "\n"
                                                  : render_tables(tables, run_.console.style()));
    } else if (name == ".pick") {
      pick(argument, control);
    } else if (name == ".save") {
      save(argument);
    } else {
      throw UsageError(
          fmt::format("Unknown command '{}'; .help lists them.", abbreviate(name, 60)));
    }
  }

  void pick(const std::string& number, Control& control) {
    if (last_.status != Status::unsure || last_.sql.empty())
      throw UsageError("There is nothing to pick, since the last answer is no best guess.");
    auto readings = last_.alternatives;
    readings.insert(readings.begin(), {last_.reading, last_.sql});
    for (std::size_t i = 0; i < readings.size(); ++i) {
      if (number != std::to_string(i)) continue;
      auto answer = engine_.sql(*tables_, readings[i].sql, answering_.options, control);
      answer.reading = readings[i].reading;
      conversation_.adopt(std::string(conversation_.question()), answer);
      return show(std::move(answer), Answering::Detail::explained);
    }
    throw UsageError(fmt::format("Give .pick a number from 0 to {}.", readings.size() - 1));
  }

  void save(const std::string& path) {
    if (last_.result.columns.empty()) throw UsageError("There are no rows to save; ask first.");
    if (path.empty()) throw UsageError("The file is missing; write .save rows.csv, for example.");
    check_output(path, sources_);
    save_rows(last_.result, path);
    run_.control.say(
        fmt::format("Wrote {} to {}.", counted(std::ssize(last_.result.rows), "row"), path));
  }

  Answering& answering_;
  Invocation& run_;
  std::vector<Source> sources_;
  Engine engine_;
  std::shared_ptr<Tables> tables_;
  Conversation conversation_;
  Answer last_;
  int turns_ = 0;
  bool done_ = false;
};

}  // namespace

void add_chat_command(Command& program, Invocation& run) {
  auto command = program.subcommand("chat", "Ask one question after another, with follow-ups");
  command.usage("rowsight chat FILE... [OPTIONS]", "rowsight chat tickets.csv");
  const auto answering = std::make_shared<Answering>(command, run, "");
  add_method_option(command, answering->options);
  const auto history = std::make_shared<std::filesystem::path>();
  command.option("--history", "FILE", history.get(), "Keep what you type, for later chats");
  command.on_run([answering, history, &run] {
    LineReader lines(*history);
    Chat(*answering, run).run(lines);
  });
}

}  // namespace rowsight::cli

#include <iostream>
#include <span>

#include "invocation.h"
#include "rowsight/json.h"
#include "signals.h"

namespace rowsight::cli {
namespace {

/// Told from the raw arguments, since a failure may be that they cannot be parsed.
bool wants_json(std::span<char*> arguments) {
  std::string_view previous;
  for (const std::string_view argument : arguments) {
    if (argument == "--json" || argument == "--format=json" ||
        (previous == "--format" && argument == "json"))
      return true;
    previous = argument;
  }
  return false;
}

ExitStatus status_for(const std::exception& error, const Control& control) {
  if (control.cancelled()) return interrupted;
  return dynamic_cast<const UsageError*>(&error) != nullptr ? wrong_usage : failure;
}

int run_program(int argc, char** argv) {
  static Invocation run;  // Outlives every signal.
  cancel_on_signals(run.control);
  try {
    Command program("rowsight",
                    "Answers questions about tables, offline, with the rows behind each answer.",
                    ROWSIGHT_VERSION);
    program.usage("rowsight COMMAND [OPTIONS]",
                  "rowsight ask tickets.csv \"Which city has the most tickets?\"");
    add_ask_command(program, run);
    add_chat_command(program, run);
    add_sql_command(program, run);
    add_describe_command(program, run);
    add_mcp_command(program, run);
    add_serve_command(program, run);
    add_models_command(program, run);
    add_eval_command(program, run);
    add_report_command(program, run);
    add_generate_command(program, run);
    add_review_command(program, run);
    add_cache_command(program, run);
    add_completion_command(program, run);
    program.run(argc, argv);
    return run.status;
  } catch (const std::exception& error) {
    const std::string message = run.control.cancelled() ? Cancelled().what() : error.what();
    run.console.comment(printable(message) + "\n");
    if (wants_json({argv, argv + argc})) std::cout << error_json(message) << "\n";
    return status_for(error, run.control);
  }
}

}  // namespace
}  // namespace rowsight::cli

int main(int argc, char** argv) { return rowsight::cli::run_program(argc, argv); }

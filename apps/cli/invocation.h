#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "console.h"
#include "rowsight/engine.h"

namespace rowsight::cli {

enum ExitStatus : std::uint8_t {
  success = 0,
  failure = 1,
  wrong_usage = 2,
  no_sure_answer = 3,
  interrupted = 130
};

/// One run of the program: the options that commands share, and the way to the user.
struct Invocation {
  bool json = false;
  EngineOptions engine;
  LoadOptions load;

  Control control;
  Console console{control};
  ExitStatus status = success;
};

void add_json_option(Command& command, Invocation& run);
void add_cache_option(Command& command, Invocation& run);
/// --model, --endpoint, --threads and --think.
void add_model_options(Command& command, Invocation& run);
void add_ray_option(Command& command, Invocation& run);
/// The limits on reading rows, the shortcuts, and --ray.
void add_reading_options(Command& command, Invocation& run, AskOptions& options);
void add_method_option(Command& command, AskOptions& options);
/// The options that overrule the loader's guesses.
void add_load_options(Command& command, Invocation& run);

/// The files of a command that needs standard input for itself.
std::vector<Source> named_files(const std::vector<std::string>& arguments);

// Each is in the file of its name.
void add_ask_command(Command& program, Invocation& run);
void add_chat_command(Command& program, Invocation& run);
void add_mcp_command(Command& program, Invocation& run);
void add_completion_command(Command& program, Invocation& run);
void add_sql_command(Command& program, Invocation& run);
void add_describe_command(Command& program, Invocation& run);
void add_serve_command(Command& program, Invocation& run);
void add_models_command(Command& program, Invocation& run);
void add_cache_command(Command& program, Invocation& run);
void add_generate_command(Command& program, Invocation& run);
void add_review_command(Command& program, Invocation& run);
// Both are in eval_command.cpp.
void add_eval_command(Command& program, Invocation& run);
void add_report_command(Command& program, Invocation& run);

}  // namespace rowsight::cli

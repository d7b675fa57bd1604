#include "answering.h"

#include <fmt/format.h>

#include <algorithm>

#include "rowsight/json.h"
#include "rowsight/output.h"

namespace rowsight::cli {
namespace {

bool exists(const std::string& argument) {
  std::error_code ignored;
  return argument == "-" || std::filesystem::exists(argument, ignored);
}

bool is_like_path(const std::string& argument) {
  const bool one_word = argument.find_first_of(" \t\n") == std::string::npos;
  return exists(argument) ||
         (one_word && std::filesystem::path(argument).extension().string().size() > 1);
}

}  // namespace

Answering::Answering(Command& command, Invocation& run, std::string noun)
    : run_(run), noun_(std::move(noun)) {
  command.positional("ARGUMENTS", &arguments_,
                     fmt::format("The files (- is standard input), then the {}", noun_));
  add_json_option(command, run);
  command.choice("--format", {"table", "csv", "json"}, format_, "How to print the result");
  command.option("--output", "FILE", &output_,
                 "Write the rows to this file, in the format of its extension");
  command.option("--chart", "FILE.svg", &chart_, "Draw the rows, in the chart that suits them");
  command.option("--max-rows", "N", &options.limits.rows,
                 "Have the model read at most N rows, then give bounds");
  command.option("--max-tokens", "N", &options.limits.tokens,
                 "Stop reading after N tokens, and give bounds");
  command.option("--timeout", "SECONDS", &options.limits.seconds,
                 "Stop reading after this long, and give bounds");
  auto& shortcuts = options.shortcuts;
  command.flag("--approximate", shortcuts.approximate,
               "Let a classifier guess the easy rows, with a checked guarantee");
  command.option("--agreement", "SHARE", &shortcuts.agreement,
                 "Approximate, and match the model on this share of rows (default 0.97)");
  command.option("--confidence", "SHARE", &shortcuts.confidence,
                 "Approximate, and keep the guarantee with this chance (default 0.95)");
  command.option("--seed", "S", &shortcuts.seed, "Choose the samples of --approximate (default 0)");
  command.option("--candidates", "N", &shortcuts.candidates,
                 "In a join by meaning, try each row with its N most similar partners");
  command.option("--embedding-model", "NAME|PATH", &run.engine.embedding_model,
                 "The model with which --approximate and --candidates compare texts");
  command.flag("--no-corrections", ignores_corrections_,
               "Take the model's verdicts, also where you have overruled them");
  command.flag("--trace", options.trace, "Show every prompt and reply");
  add_model_options(command, run);
  add_load_options(command, run);
  add_cache_option(command, run);
}

void Answering::check_arguments() const {
  if (arguments_.empty())
    throw UsageError(fmt::format(
        "The file and the {0} are missing; give a file, then the {0} in quotes.", noun_));
  if (is_like_path(arguments_.back())) {
    const bool swapped = !std::ranges::all_of(arguments_, is_like_path);
    throw UsageError(
        fmt::format(swapped ? fmt::runtime("The {} comes last; put the files before it.")
                            : fmt::runtime("The {} is missing; add it in quotes after the files."),
                    noun_));
  }
  if (arguments_.size() == 1)
    throw UsageError(fmt::format(
        "The file is missing; name it before the {}, or give - for standard input.", noun_));
  const bool last_is_one_word = arguments_.back().find(' ') == std::string::npos;
  if (arguments_.size() > 2 && last_is_one_word &&
      !std::all_of(arguments_.begin(), arguments_.end() - 1, is_like_path))
    throw UsageError(fmt::format("The {} arrived as separate words; put it in quotes.", noun_));
}

Answer Answering::answer(Call call) {
  check_arguments();
  options.corrections = !ignores_corrections_;
  const std::vector<Source> sources(arguments_.begin(), arguments_.end() - 1);
  if (!output_.empty()) check_output(output_, sources);
  if (!chart_.empty()) check_chart(chart_, sources);
  Engine engine(run_.engine);
  const auto tables = engine.load(sources, run_.load, run_.control);
  Answer answer;
  try {
    answer = (engine.*call)(*tables, arguments_.back(), options, run_.control);
  } catch (const MethodFailed& failed) {
    run_.console.comment(render_trace(failed.trace));
    throw;
  }
  if (answer.status != Status::answered) run_.status = no_sure_answer;
  if (!output_.empty() && !answer.result.columns.empty()) {
    save_rows(answer.result, output_);
    run_.control.say(fmt::format("Wrote {} to {}.", counted(std::ssize(answer.result.rows), "row"),
                                 output_.string()));
  }
  if (!chart_.empty() && !answer.result.columns.empty()) {
    save_chart(answer.result, call == &Engine::ask ? arguments_.back() : "", chart_);
    run_.control.say(fmt::format("Drew {}.", chart_.string()));
  }
  return answer;
}

void Answering::print(const Answer& answer, Detail detail) {
  auto& console = run_.console;
  if (prints_json()) return console.print(to_json(answer) + "\n");
  console.comment(render_trace(answer.trace));
  if (format_ == "table" && detail == Detail::explained) {
    console.print(render_answer(answer, console.style()));
  } else {
    if (output_.empty() && !answer.result.columns.empty())
      console.print(format_ == "csv" ? render_csv(answer.result)
                                     : render_rows(answer.result, console.style()));
    console.comment(render_caveats(answer));
  }
  console.comment(render_usage(answer.usage));
}

}  // namespace rowsight::cli

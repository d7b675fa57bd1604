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
  command.positional(
      noun_.empty() ? "FILE" : "ARGUMENTS", &arguments_,
      noun_.empty() ? "The files" : "The files (- is standard input), then the " + noun_);
  add_json_option(command, run);
  command.choice("--format", {"table", "csv", "json"}, format_, "How to print the result");
  command.option("--output", "FILE", &output_,
                 "Write the rows to this file, in the format of its extension");
  command.option("--chart", "FILE.svg|png", &chart_, "Draw the rows, in the chart that suits them");
  add_reading_options(command, run, options);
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
  const auto files = sources();
  Engine engine(run_.engine);
  const auto tables = engine.load(files, run_.load, run_.control);
  Answer answer;
  try {
    answer = (engine.*call)(*tables, arguments_.back(), options, run_.control);
  } catch (const MethodFailed& failed) {
    run_.console.comment(render_trace(failed.trace));
    throw;
  }
  save(answer, call == &Engine::ask ? arguments_.back() : "");
  return answer;
}

std::vector<Source> Answering::sources() const {
  auto files = noun_.empty() ? named_files(arguments_)
                             : std::vector<Source>(arguments_.begin(), arguments_.end() - 1);
  if (!output_.empty()) check_output(output_, files);
  if (!chart_.empty()) check_chart(chart_, files);
  return files;
}

void Answering::save(const Answer& answer, const std::string& title) {
  if (answer.status != Status::answered && run_.status == success) run_.status = no_sure_answer;
  if (!output_.empty() && !answer.result.columns.empty()) {
    save_rows(answer.result, output_);
    run_.control.say(fmt::format("Wrote {} to {}.", counted(std::ssize(answer.result.rows), "row"),
                                 output_.string()));
  }
  if (!chart_.empty() && !answer.result.columns.empty()) {
    save_chart(answer.result, title, chart_, run_.control);
    run_.control.say(fmt::format("Drew {}.", chart_.string()));
  }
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

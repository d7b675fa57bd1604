#include <ranges>

#include "invocation.h"
#include "rowsight/eval.h"

namespace rowsight::cli {
namespace {

/// A bare `shots=2` is one more setting of the method before it.
std::vector<std::string> split_at_commas(const std::vector<std::string>& lists) {
  std::vector<std::string> names;
  for (const auto& list : lists) {
    for (const auto piece : std::views::split(list, ',')) {
      const std::string name(piece.begin(), piece.end());
      if (!names.empty() && name.find('=') < name.find(':'))
        names.back() += (names.back().find(':') == std::string::npos ? ":" : ",") + name;
      else
        names.push_back(name);
    }
  }
  return names;
}

void add_selection_options(Command& command, Selection& selection) {
  command.option("--sample", "N", &selection.sample, "Ask N shuffled questions of each dataset");
  command.option("--seed", "S", &selection.seed, "Choose the shuffle (default 0)");
  command.option("--skip", "N", &selection.skip, "Pass over the first N shuffled questions");
  command.option("--every", "N", &selection.every, "Keep one question in N, in file order");
  command.option("--offset", "K", &selection.offset, "Begin --every at question K, counted from 0");
  command.option("--only", "PATTERN", &selection.only,
                 "Keep questions whose id, table or kind fits");
  command.option("--exclude", "PATTERN", &selection.exclude,
                 "Drop questions whose id, table or kind fits");
}

void print_headline(const Report& report, Invocation& run) {
  run.console.print(run.json ? report.json + "\n" : report.headline);
}

}  // namespace

void add_eval_command(Command& program, Invocation& run) {
  struct Arguments {
    EvalOptions options;
    std::vector<std::string> methods;
  };
  const auto given = std::make_shared<Arguments>();
  auto& options = given->options;
  auto command = program.subcommand("eval", "Measure methods on a dataset of questions");
  command.usage("rowsight eval DATASET... [OPTIONS]",
                "rowsight eval wikitq --method auto,text-to-sql --sample 50 --log run.jsonl");
  command.positional(
      "DATASET", &options.datasets,
      "A path, or wikitq, tabfact, hitab or tablebench; add :SPLIT for another than dev");
  command.option("--method", "NAME,...", &given->methods, "The methods to compare (default auto)");
  command.option(
      "--experiment", "FILE", &options.experiment,
      "Run this file's datasets and methods, and write its report; DATASET is then NAME=PATH");
  add_selection_options(command, options.selection);
  command.option("--scale", "FACTOR", &options.scale,
                 "Multiply the number of questions from each dataset");
  command.option("--log", "FILE", &options.log, "The run log; an unfinished one is continued");
  command.option("--parallel", "N", &options.parallel, "Work on N tables at once (default 1)");
  command.flag("--raw-layout", options.raw_layout, "Do not flatten HiTab's header levels");
  add_ray_option(command, run);
  add_model_options(command, run);
  add_cache_option(command, run);
  add_json_option(command, run);
  command.on_run([given, &run] {
    given->options.methods = split_at_commas(given->methods);
    Engine engine(run.engine);
    const auto report = make_report({evaluate(engine, given->options, run.control)});
    if (!given->options.experiment.empty()) save_report(report, {}, run.control);
    print_headline(report, run);
  });
}

void add_report_command(Command& program, Invocation& run) {
  struct Arguments {
    std::vector<std::string> logs;
    std::filesystem::path out;
    std::vector<std::string> analyses;
    bool judge = false;
  };
  const auto given = std::make_shared<Arguments>();
  auto command = program.subcommand("report", "Turn run logs into Markdown and a page with plots");
  command.usage("rowsight report LOG... [OPTIONS]", "rowsight report run.jsonl --out results");
  command.positional("LOG", &given->logs, "Logs that `rowsight eval` wrote");
  command.option("--out", "NAME", &given->out,
                 "Write NAME.md and NAME.html (default: beside the first log)");
  command.option("--analysis", "NAME", &given->analyses,
                 "Add one of the papers' analyses, such as passes; repeatable");
  command.flag("--judge", given->judge,
               "First have the model grade the answers, and class the errors");
  add_model_options(command, run);
  add_cache_option(command, run);
  add_json_option(command, run);
  command.on_run([given, &run] {
    const std::vector<std::filesystem::path> logs(given->logs.begin(), given->logs.end());
    if (given->judge) {
      Engine engine(run.engine);
      for (const auto& log : logs) judge(engine, log, run.control, given->analyses);
    }
    const auto report = make_report(logs, given->analyses);
    save_report(report, given->out, run.control);
    print_headline(report, run);
  });
}

}  // namespace rowsight::cli

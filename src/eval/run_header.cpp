#include "eval/run_header.h"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "model/roles.h"
#include "util/files.h"
#include "util/installation.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::string digest(std::string_view bytes) {
  constexpr std::size_t length = 12;
  return sha256(bytes).substr(0, length);
}

std::string cpu_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);)
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  return "unknown";
}

/// Prompts and methods are compiled in, so two builds of one version can answer differently.
std::string build_digest() {
  const auto program = own_binary();
  static const auto found = std::ifstream(program) ? digest(read_file(program)) : "unknown";
  return found;
}

std::string describe(const Selection& selection, std::optional<double> scale) {
  std::vector<std::string> options;
  if (selection.every > 1)
    options.push_back(fmt::format("--every {} --offset {}", selection.every, selection.offset));
  for (const auto& pattern : selection.only) options.push_back("--only " + pattern);
  for (const auto& pattern : selection.exclude) options.push_back("--exclude " + pattern);
  if (selection.skip > 0) options.push_back(fmt::format("--skip {}", selection.skip));
  if (selection.sample > 0) options.push_back(fmt::format("--sample {}", selection.sample));
  if (selection.skip > 0 || selection.sample > 0 || selection.seed > 0)
    options.push_back(fmt::format("--seed {}", selection.seed));
  if (scale) options.push_back(fmt::format("--scale {}", *scale));
  return options.empty() ? "all" : join(options, " ");
}

/// Addresses stay out of the log, since they may hold secrets.
std::string describe(const ModelOptions& options) {
  auto text = options.endpoints.empty()
                  ? "in process"
                  : fmt::format("on {} endpoint(s)", options.endpoints.size());
  if (options.threads > 0) text += fmt::format(" --threads {}", options.threads);
  if (options.thinking) text += " --think";
  for (const auto& [role, own] : options_by_role(options))
    text +=
        fmt::format(" --role {}={}{}", role, own.model, own.endpoints.empty() ? "" : "@endpoint");
  return text;
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

}  // namespace

RunHeader describe_run(const EvalOptions& options, const Experiment& experiment,
                       const ModelOptions& model_options, Model& model) {
  std::vector<std::string> names;
  std::vector<std::string> methods;
  std::vector<std::string> layouts;
  std::vector<std::string> questions;
  std::int64_t planned = 0;
  for (const auto& contest : experiment.contests) {
    add_once(names, contest.dataset.name);
    add_once(layouts, contest.raw_layout ? "raw" : "flat");
    for (const auto& method : contest.methods) add_once(methods, method);
    questions.push_back(fmt::format("{} {}", contest.methods, contest.raw_layout));
    for (const auto& item : contest.dataset.items)
      questions.push_back(
          fmt::format("{} {} {} {}", item.id, item.question, item.tables, gold_text(item.gold)));
    planned += std::ssize(contest.dataset.items) * std::ssize(contest.methods);
  }
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  RunHeader header{.settings = {{"rowsight", ROWSIGHT_VERSION},
                                {"rowsight build", build_digest()},
                                {"model", model.name()},
                                {"model identity", digest(model.identity())},
                                {"model runs", describe(model_options)},
                                {"methods", join(methods, ", ")},
                                {"datasets", join(names, ", ")},
                                {"question selection", describe(options.selection, options.scale)},
                                {"questions digest", digest(join(questions, "\n"))},
                                {"layout", join(layouts, ", ")},
                                {"parallel", std::to_string(options.parallel)}},
                   .machine = {{"cpu", cpu_name()},
                               {"cores", std::to_string(std::thread::hardware_concurrency())}},
                   .started = fmt::format("{:%FT%TZ}", now),
                   .planned = planned};
  if (!options.experiment.empty()) {
    header.settings["experiment"] = experiment.title;
    header.settings["analyses"] = join(experiment.analyses, ", ");
  }
  return header;
}

std::filesystem::path default_log_name(const RunHeader& header) {
  return fmt::format("run-{}.jsonl", digest(fmt::format("{}", header.settings)));
}

}  // namespace rowsight

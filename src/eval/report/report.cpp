#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "eval/report/analyses.h"
#include "eval/report/sections.h"
#include "rowsight/eval.h"
#include "util/files.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

/// A log goes by its file's stem, or by its path if another has the same stem.
std::vector<NamedLog> read_logs(const std::vector<fs::path>& paths) {
  std::vector<NamedLog> logs;
  std::set<fs::path> seen;
  for (const auto& path : paths) {
    if (!seen.insert(fs::weakly_canonical(path)).second) continue;
    const auto namesakes = std::ranges::count(paths, path.stem(), [](auto& p) { return p.stem(); });
    logs.push_back({(namesakes > 1 ? path : path.stem()).string(), read_run_log(path)});
  }
  return logs;
}

struct Headline {
  TextTable table{.header = {"Dataset", "Method", "n", "Right", "95% interval", "Precision",
                             "Coverage", "Declined", "Errors", "Median s"},
                  .text_columns = 2};
  nlohmann::ordered_json figures = nlohmann::ordered_json::array();

  void add(const std::string& dataset, const System& system) {
    const auto right = accuracy(system.attempts);
    const auto honest = honesty(system.attempts);
    const auto spent = cost(system.attempts);
    const auto text = text_scores(system.attempts);
    table.rows.push_back({dataset, system.name, std::to_string(system.attempts.size()),
                          percent(right.mean), interval(right), percent(honest.precision),
                          percent(honest.coverage), percent(honest.declined),
                          std::to_string(honest.errors),
                          fmt::format("{:.2f}", spent.median_seconds)});
    figures.push_back({{"dataset", dataset},
                       {"method", system.name},
                       {"n", system.attempts.size()},
                       {"accuracy", right.mean},
                       {"interval", {right.low, right.high}},
                       {"precision", honest.precision},
                       {"coverage", honest.coverage},
                       {"declined", honest.declined},
                       {"declined_as_unanswerable", honest.declined_as_unanswerable},
                       {"declined_as_unsure", honest.declined_as_unsure},
                       {"errors", honest.errors},
                       {"exact_match", text.overlap.exact},
                       {"bleu", text.overlap.bleu},
                       {"rouge_l", text.overlap.rouge_l},
                       {"judge_passes", text.judge_passes},
                       {"median_seconds", spent.median_seconds},
                       {"mean_seconds", spent.seconds},
                       {"mean_calls", spent.calls},
                       {"mean_prompt_tokens", spent.prompt_tokens},
                       {"mean_generated_tokens", spent.generated_tokens}});
  }
};

std::vector<std::string> warnings(const std::vector<NamedLog>& logs) {
  std::vector<std::string> sentences;
  for (const auto& [name, log] : logs)
    if (std::ssize(log.attempts) < log.header.planned)
      sentences.push_back(fmt::format("The run {} is unfinished: it holds {} of {} answers.", name,
                                      log.attempts.size(), log.header.planned));
  return sentences;
}

TextTable run_facts(const NamedLog& named) {
  const auto& header = named.log.header;
  TextTable table{
      .header = {"Log", named.name}, .rows = {{"started", header.started}}, .text_columns = 2};
  for (const auto& facts : {header.settings, header.machine})
    for (const auto& [name, value] : facts) table.rows.push_back({name, value});
  std::set<std::string> judges;
  for (const auto& attempt : named.log.attempts)
    if (attempt.judgement) judges.insert(attempt.judgement->judge);
  for (const auto& name : judges) table.rows.push_back({"judge", name});
  return table;
}

std::string title_of(const std::vector<NamedLog>& logs) {
  const auto& settings = logs.front().log.header.settings;
  return settings.contains("experiment") ? settings.at("experiment") : "rowsight evaluation";
}

void write_analyses(Document& document, const std::vector<NamedLog>& logs,
                    const std::vector<Comparison>& comparisons,
                    const std::vector<std::string>& more) {
  std::set<std::string> written;
  const auto write = [&](const std::vector<std::string>& names) {
    for (const auto& name : names)
      if (written.insert(name).second) write_analysis(document, name, comparisons);
  };
  for (const auto& named : logs) write(analyses_of(named.log.header));
  write(more);
}

}  // namespace

Report make_report(const std::vector<fs::path>& paths, const std::vector<std::string>& analyses) {
  if (paths.empty()) throw UsageError("Name at least one log that `rowsight eval` wrote.");
  const auto logs = read_logs(paths);
  const auto comparisons = compare(logs);
  Headline headline;
  for (const auto& [dataset, systems] : comparisons)
    for (const auto& system : systems) headline.add(dataset, system);

  Document document(title_of(logs));
  auto text = to_text(headline.table);
  const auto unfinished = warnings(logs);
  for (const auto& sentence : unfinished) {
    document.paragraph(sentence);
    text += sentence + "\n";
  }
  document.table(headline.table);
  document.paragraph(
      "Right counts an unsure best guess as the answer, and an error as wrong. Precision is the "
      "share of replies marked answered that are right; coverage, the share of answerable "
      "questions "
      "marked answered; declined, the share of unanswerable ones marked unsure or unanswerable. "
      "Intervals allow for questions that share a table.");
  write_analyses(document, logs, comparisons, analyses);
  for (const auto& comparison : comparisons) write_dataset(document, comparison);
  document.heading(2, "Runs");
  for (const auto& named : logs) document.table(run_facts(named));

  const nlohmann::ordered_json summary = {
      {"logs", paths}, {"results", headline.figures}, {"notices", unfinished}};
  return {.logs = paths,
          .headline = text,
          .json = summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
          .markdown = document.markdown(),
          .html = document.html()};
}

void save_report(const Report& report, fs::path name, Control& control) {
  if (name.empty()) name = fs::path(report.logs.at(0)).replace_extension(".report");
  if (name.extension() == ".html" || name.extension() == ".md") name.replace_extension();
  if (fs::is_directory(name) || !name.has_filename()) name /= "report";
  make_private_dir(name.parent_path());
  write_file_atomically(name.string() + ".md", report.markdown);
  write_file_atomically(name.string() + ".html", report.html);
  control.say(fmt::format("Wrote {0}.md and {0}.html", name.string()));
}

}  // namespace rowsight

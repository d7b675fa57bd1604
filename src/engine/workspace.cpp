#include "rowsight/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "chart/chart.h"
#include "engine/browser.h"
#include "engine/kept_turns.h"
#include "rowsight/output.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Origin = Turn::Origin;

/// One row is best read as it stands, and many columns are records rather than figures.
std::string helpful_chart(const Rows& result) {
  constexpr std::size_t most_columns = 4;
  if (result.rows.size() < 2 || result.columns.size() > most_columns) return "";
  const auto chart = chart_of(result, "");
  return chart ? to_svg(*chart) : "";
}

/// Every reading of the turn's question, its own first.
std::vector<Alternative> readings_of(const Answer& answer) {
  auto readings = answer.alternatives;
  readings.insert(readings.begin(), {answer.reading, answer.sql, answer.result, answer.confidence});
  return readings;
}

}  // namespace

struct Workspace::State {
  /// A question under way.
  struct Job {
    std::shared_ptr<void> place;
    std::shared_ptr<const OpenFiles::Loaded> loaded;
    AskOptions options;
    Control& control;
    KeptTurns::Thread thread;
  };

  State(Engine& engine, const std::vector<std::string>& paths, const WorkspaceOptions& options,
        Control& control)
      : engine(engine),
        most_jobs(options.questions),
        files(engine, paths, options, control),
        corrections(engine.options().data_dir),
        saved(engine.options().data_dir) {}

  Job admit(const Turn& turn, Watcher& watcher) {
    const auto count = ++jobs;
    Job job{{nullptr, [this](void*) { --jobs; }}, files.now(), turn.options, watcher.control};
    if (count > most_jobs)
      throw Busy("Too many questions are under way; try again when one has been answered.");
    if (!job.loaded->tables) throw UsageError("There is no table to ask about; add a file first.");
    job.options.on_verdict = watcher.on_verdict;
    job.control.report({.task = "Working on the answer"});
    return job;
  }

  Answer run(Job& job, const std::string& query) {
    return engine.sql(*job.loaded->tables, query, job.options, job.control);
  }

  TurnPtr finish(Job& job, Turn turn) {
    turn.evidence_rows = Browser(engine, job.loaded, job.control).rows_of(turn.answer.evidence);
    turn.chart = helpful_chart(turn.answer.result);
    return turns.keep(std::move(turn), std::move(job.thread));
  }

  /// The conversation that led to `after`, or a new one that starts from its answer.
  KeptTurns::Thread thread_after(const TurnPtr& after, const std::shared_ptr<Tables>& tables) {
    auto thread = after ? turns.take_thread(after->id) : KeptTurns::Thread();
    if (thread.tables == tables.get()) return thread;
    thread = {std::make_unique<Conversation>(engine, tables), tables.get()};
    if (after && !after->answer.sql.empty())
      thread.conversation->adopt(after->stand_alone, after->answer);
    return thread;
  }

  /// Runs the turn's query on what is already known. Each verdict is given once.
  std::vector<Verdict> verdicts_of(const Turn& turn, Control& control,
                                   const std::function<bool(const std::string&)>& is_wanted) {
    const auto loaded = files.now();
    if (!loaded->tables || ascii_lower(turn.answer.sql).find("ai_") == std::string::npos) return {};
    std::map<std::pair<RowQuestion, std::string>, Verdict> distinct;
    auto options = turn.options;
    options.evidence = false;
    options.limits = {.rows = 0};
    options.on_verdict = [&](const Verdict& verdict) {
      if (is_wanted(verdict.text)) distinct[{verdict.asked, verdict.text}] = verdict;
    };
    engine.sql(*loaded->tables, turn.answer.sql, options, control);
    std::vector<Verdict> all;
    all.reserve(distinct.size());
    for (auto& [key, verdict] : distinct) all.push_back(std::move(verdict));
    return all;
  }

  Engine& engine;
  const std::size_t most_jobs;
  std::atomic<std::size_t> jobs = 0;
  OpenFiles files;
  KeptTurns turns;
  Corrections corrections;
  SavedQuestions saved;
};

Workspace::Workspace(Engine& engine, const std::vector<std::string>& paths,
                     const WorkspaceOptions& options, Control& control)
    : state_(std::make_unique<State>(engine, paths, options, control)) {}

Workspace::~Workspace() = default;

WorkspaceContents Workspace::contents() const { return state_->files.now()->contents; }
Workspace::TurnPtr Workspace::turn(const std::string& id) const { return state_->turns.find(id); }
Corrections& Workspace::corrections() { return state_->corrections; }
SavedQuestions& Workspace::saved_questions() { return state_->saved; }

void Workspace::upload(const std::string& name, const Content& content, Control& control) {
  state_->files.upload(name, content, control);
  state_->turns.end_threads();
}

void Workspace::remove_file(const std::string& id, Control& control) {
  state_->files.remove(id, control);
  state_->turns.end_threads();
}

void Workspace::reload(LoadOptions options, Control& control) {
  state_->files.reload(std::move(options), control);
  state_->turns.end_threads();
}

Page Workspace::rows(const TableView& view, Window window, Control& control) {
  return Browser(state_->engine, state_->files.now(), control).page(view, window);
}

Workspace::TurnPtr Workspace::ask(const std::string& question, const std::string& after,
                                  AskOptions options, Watcher& watcher) {
  const auto before = after.empty() ? nullptr : turn(after);
  Turn made{.question = question, .options = std::move(options)};
  auto job = state_->admit(made, watcher);
  job.thread = state_->thread_after(before, job.loaded->tables);
  made.answer = job.thread.conversation->ask(question, job.options, job.control);
  made.stand_alone = job.thread.conversation->question();
  return state_->finish(job, std::move(made));
}

Workspace::TurnPtr Workspace::sql(const std::string& query, AskOptions options, Watcher& watcher) {
  Turn made{.origin = Origin::written, .options = std::move(options)};
  auto job = state_->admit(made, watcher);
  made.answer = state_->run(job, query);
  return state_->finish(job, std::move(made));
}

Workspace::TurnPtr Workspace::pick(const std::string& id, std::size_t reading, Watcher& watcher) {
  const auto old = turn(id);
  auto readings = readings_of(old->answer);
  if (reading >= readings.size() || readings[reading].sql.empty())
    throw UsageError(fmt::format("The answer has no reading {} that could be run.", reading));
  Turn made{"", Origin::picked, old->question, old->stand_alone, old->options};
  auto job = state_->admit(made, watcher);
  made.answer = state_->run(job, readings[reading].sql);
  made.answer.reading = readings[reading].reading;
  readings.erase(readings.begin() + static_cast<std::ptrdiff_t>(reading));
  made.answer.alternatives = std::move(readings);
  return state_->finish(job, std::move(made));
}

Workspace::TurnPtr Workspace::edit(const std::string& id, const std::string& query,
                                   Watcher& watcher) {
  const auto old = turn(id);
  Turn made{.origin = old->question.empty() ? Origin::written : Origin::edited,
            .question = old->question,
            .options = old->options};
  auto job = state_->admit(made, watcher);
  made.answer = state_->run(job, query);
  return state_->finish(job, std::move(made));
}

Workspace::TurnPtr Workspace::repeat(const std::string& id, Watcher& watcher) {
  const auto old = turn(id);
  // Asking again also renews the prose and the confidence, and the model's plans are cached.
  if (old->origin == Origin::asked && old->stand_alone == trim(old->question))
    return ask(old->question, "", old->options, watcher);
  Turn made{"", old->origin, old->question, old->stand_alone, old->options};
  auto job = state_->admit(made, watcher);
  made.answer = state_->run(job, old->answer.sql);
  made.answer.reading = old->answer.reading;
  made.answer.confidence = old->answer.confidence;
  made.answer.alternatives = old->answer.alternatives;
  if (old->origin == Origin::asked && old->answer.status == Status::unsure)
    made.answer.status = Status::unsure;
  return state_->finish(job, std::move(made));
}

Workspace::TurnPtr Workspace::run_saved(const std::string& id, const std::string& table,
                                        AskOptions options, Watcher& watcher) {
  const auto all = state_->saved.list();
  const auto saved = std::ranges::find(all, id, &SavedQuestion::id);
  if (saved == all.end()) throw NotFound("There is no such saved question.");
  Turn made{.origin = Origin::saved, .question = saved->question, .options = std::move(options)};
  auto job = state_->admit(made, watcher);
  const auto fitted = fit_query(*saved, job.loaded->contents.tables, table);
  made.answer = state_->run(job, fitted.sql);
  made.answer.reading = saved->reading;
  if (!fitted.tables.empty())
    made.answer.notices.push_back(
        fmt::format("The saved query was run on {}.", join(fitted.tables, " and ")));
  return state_->finish(job, std::move(made));
}

SavedQuestion Workspace::save(const Turn& turn) {
  if (turn.answer.sql.empty()) throw UsageError("This answer has no query that could be saved.");
  const auto& question = turn.stand_alone.empty() ? turn.question : turn.stand_alone;
  return state_->saved.save(
      {.question = question, .reading = turn.answer.reading, .sql = turn.answer.sql},
      contents().tables);
}

VerdictPage Workspace::verdicts(const Turn& turn, const std::string& search, Window window,
                                Control& control) {
  check_window(window);
  auto all = state_->verdicts_of(turn, control, [wanted = fold(search)](const std::string& text) {
    return wanted.empty() || fold(text).find(wanted) != std::string::npos;
  });
  std::ranges::stable_sort(all, {}, &Verdict::certainty);
  VerdictPage page{.total = std::ssize(all)};
  for (auto& verdict : part_of(all, window)) page.verdicts.push_back({std::move(verdict)});
  Browser(state_->engine, state_->files.now(), control).place(page.verdicts, turn.answer.sql);
  return page;
}

std::vector<std::vector<Verdict>> Workspace::evidence_verdicts(const Turn& turn, Control& control) {
  std::map<std::string, std::vector<std::size_t>> holders;
  for (std::size_t i = 0; i < turn.evidence_rows.size(); ++i) {
    const auto& [columns, rows] = turn.evidence_rows[i];
    const auto quoted = std::ranges::find(columns, turn.answer.evidence[i].column, &Column::name);
    if (quoted != columns.end()) holders[to_text(rows[0][quoted - columns.begin()])].push_back(i);
  }
  std::vector<std::vector<Verdict>> verdicts(turn.evidence_rows.size());
  const auto is_quoted = [&](const std::string& text) { return holders.contains(text); };
  for (const auto& verdict : state_->verdicts_of(turn, control, is_quoted))
    for (const auto holder : holders[verdict.text]) verdicts[holder].push_back(verdict);
  return verdicts;
}

std::string Workspace::download(const Turn& turn, const std::string& format) const {
  if (format != "csv" && format != "json" && format != "parquet" && format != "xlsx")
    throw UsageError("The format must be csv, json, parquet or xlsx.");
  if (turn.answer.result.columns.empty()) throw UsageError("This answer has no rows to download.");
  const TempDir folder;
  const auto file = folder.path() / ("result." + format);
  save_rows(turn.answer.result, file);
  return read_file(file);
}

}  // namespace rowsight

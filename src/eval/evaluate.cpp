#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "eval/run_header.h"
#include "eval/run_log.h"
#include "model/roles.h"
#include "rowsight/eval.h"
#include "table/database.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The attempts still to be made on one set of tables.
using Batch = std::vector<Attempt>;

/// Within a batch, one method takes all questions before the next, so that its prompts' shared
/// beginnings stay cached.
std::vector<Batch> plan(const std::vector<Contest>& contests, const std::vector<Attempt>& done) {
  std::set<std::string> finished;
  for (const auto& attempt : done) finished.insert(attempt.key());
  std::vector<Batch> batches;
  for (const auto& [dataset, methods, raw_layout] : contests) {
    std::map<std::vector<std::string>, std::size_t> places;
    for (const auto& method : methods) {
      for (const auto& item : dataset.items) {
        Attempt attempt{.dataset = dataset.name, .method = method, .item = item};
        if (finished.contains(attempt.key())) continue;
        const auto [place, added] = places.emplace(item.tables, batches.size());
        if (added) batches.emplace_back();
        batches[place->second].push_back(std::move(attempt));
      }
    }
  }
  return batches;
}

std::string pipe_text(const Rows& table) {
  std::string text;
  for (const auto& column : table.columns) text += column.name + " | ";
  for (const auto& row : table.rows) {
    text += '\n';
    for (const auto& cell : row) text += to_text(cell) + " | ";
  }
  return text;
}

struct Loaded {
  std::shared_ptr<Tables> tables;
  std::int64_t rows = 0;
  std::int64_t tokens = 0;
  std::int64_t cells = 0;
};

/// Works through batches, and writes each attempt to the log as it ends.
class Run {
 public:
  Run(Engine& engine, RunLogWriter& log, std::int64_t planned, Control& control)
      : engine_(engine), log_(log), planned_(planned), control_(control) {
    for (const auto& attempt : log.earlier()) tally(attempt);
  }

  /// The first failure stops the other workers after their current question.
  void work_through(std::vector<Batch> batches, std::size_t workers) {
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;
    const auto work = [&] {
      try {
        for (auto i = next++; i < batches.size() && !stopping_; i = next++)
          ask_all(std::move(batches[i]));
      } catch (...) {
        if (!stopping_.exchange(true)) failure = std::current_exception();
      }
    };
    {
      std::vector<std::jthread> others;
      for (std::size_t i = 1; i < std::min(workers, batches.size()); ++i) others.emplace_back(work);
      work();
    }
    if (failure) std::rethrow_exception(failure);
  }

 private:
  struct Tally {
    double score = 0;
    int count = 0;
  };

  /// Describing the tables profiles them, which so counts towards no method's time.
  Loaded load(const Item& item) {
    constexpr std::int64_t most_rows_counted = 500;
    const auto options =
        item.as_printed ? LoadOptions{.totals = "keep", .text_columns = {"*"}} : LoadOptions();
    Loaded loaded{.tables = engine_.load(item.sources(), options, control_)};
    for (const auto& table : engine_.describe(*loaded.tables)) {
      const auto query = fmt::format("FROM {} LIMIT {}", sql_name(table.name), most_rows_counted);
      const auto start = engine_.sql(*loaded.tables, query, {.evidence = false}, control_).result;
      const std::int64_t tokens = engine_.model(control_).count_tokens(pipe_text(start));
      loaded.rows += table.rows;
      loaded.cells += table.rows * std::ssize(table.columns);
      loaded.tokens += tokens * std::max(table.rows, most_rows_counted) / most_rows_counted;
    }
    return loaded;
  }

  void ask_all(Batch batch) {
    Loaded loaded;
    const auto load_error = error_of([&] { loaded = load(batch.front().item); });
    for (auto& attempt : batch) {
      if (stopping_) return;
      attempt.table_rows = loaded.rows;
      attempt.table_tokens = loaded.tokens;
      attempt.table_cells = loaded.cells;
      attempt.error = loaded.tables ? error_of([&] { ask(*loaded.tables, attempt); }) : load_error;
      record(attempt);
    }
  }

  void ask(Tables& tables, Attempt& attempt) {
    try {
      attempt.answer =
          engine_.ask(tables, attempt.item.question,
                      {.method = attempt.method, .trace = true, .corrections = false}, control_);
    } catch (const MethodFailed& failure) {
      attempt.answer = {.usage = failure.usage, .trace = failure.trace};
      throw;
    }
  }

  /// The message of a step's failure, or nothing. A model that has stopped working ends the run
  /// instead, or every remaining question would be logged as wrong.
  std::string error_of(const std::function<void()>& step) {
    try {
      control_.throw_if_cancelled();
      step();
      return {};
    } catch (const Cancelled&) {
      throw;
    } catch (const RoleFailed&) {
      throw;
    } catch (const std::exception& fault) {
      const GenerateRequest probe{.prompt = {.messages = {{"user", "Hello"}}}, .max_tokens = 1};
      const auto reply = engine_.model(control_).generate({&probe, 1}, control_).at(0);
      if (!reply.error.empty()) throw Error(reply.error);
      return fault.what();
    }
  }

  const Tally& tally(const Attempt& attempt) {
    auto& so_far = tallies_[{attempt.dataset, attempt.method}];
    so_far.score += score(attempt);
    ++so_far.count;
    ++done_;
    return so_far;
  }

  void record(const Attempt& attempt) {
    const std::scoped_lock lock(mutex_);
    log_.add(attempt);
    const auto& so_far = tally(attempt);
    control_.say(fmt::format("[{}/{}] {} {} {}: {}, {:.1f} s; {:.1f}% of {} right", done_, planned_,
                             attempt.dataset, attempt.item.id, attempt.method, outcome(attempt),
                             attempt.answer.usage.seconds, 100 * so_far.score / so_far.count,
                             so_far.count));
  }

  Engine& engine_;
  RunLogWriter& log_;  // Guarded by mutex_, as are tallies_ and done_.
  std::int64_t planned_;
  Control& control_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Tally> tallies_;
  std::int64_t done_ = 0;
};

}  // namespace

std::filesystem::path evaluate(Engine& engine, const EvalOptions& options, Control& control) {
  const auto experiment = load_experiment(options, engine.model_options().thinking, control);
  const auto header =
      describe_run(options, experiment, engine.model_options(), engine.model(control));

  auto path = options.log.empty() ? default_log_name(header) : options.log;
  RunLogWriter log(path, header);
  control.say(log.earlier().empty()
                  ? fmt::format("Logging to {}", path.string())
                  : fmt::format("Resuming {}, which holds {} of {} answers", path.string(),
                                log.earlier().size(), header.planned));
  Run(engine, log, header.planned, control)
      .work_through(plan(experiment.contests, log.earlier()), options.parallel);
  return path;
}

}  // namespace rowsight

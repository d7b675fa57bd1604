#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "eval/ray_batches.h"
#include "eval/run_header.h"
#include "rowsight/eval.h"

namespace rowsight {
namespace {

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
    const auto go_on = [&](const Attempt& attempt) {
      record(attempt);
      return !stopping_;
    };
    const auto work = [&] {
      try {
        for (auto i = next++; i < batches.size() && !stopping_; i = next++)
          ask_batch(engine_, std::move(batches[i]), go_on, control_);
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

  void record(const Attempt& attempt) {
    const std::scoped_lock lock(mutex_);
    log_.add(attempt);
    const auto& so_far = tally(attempt);
    control_.say(fmt::format("[{}/{}] {} {} {}: {}, {:.1f} s; {:.1f}% of {} right", done_, planned_,
                             attempt.dataset, attempt.item.id, attempt.method, outcome(attempt),
                             attempt.answer.usage.seconds, 100 * so_far.score / so_far.count,
                             so_far.count));
  }

 private:
  struct Tally {
    double score = 0;
    int count = 0;
  };

  const Tally& tally(const Attempt& attempt) {
    auto& so_far = tallies_[{attempt.dataset, attempt.method}];
    so_far.score += score(attempt);
    ++so_far.count;
    ++done_;
    return so_far;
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
  Run run(engine, log, header.planned, control);
  auto batches = plan_batches(experiment.contests, log.earlier());
  if (engine.options().ray.address.empty()) {
    run.work_through(std::move(batches), options.parallel);
  } else {
    ask_on_ray(engine, options, batches, [&](const Attempt& done) { run.record(done); }, control);
  }
  return path;
}

}  // namespace rowsight

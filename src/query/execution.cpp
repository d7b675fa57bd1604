#include "query/execution.h"

#include <chrono>
#include <utility>

#include "query/statement.h"

namespace rowsight {
namespace {

/// While it lives, the progress of several calls to the reader is shown as that of one job.
class JointProgress {
 public:
  JointProgress(Control& control, std::int64_t done_before, std::int64_t rows)
      : control_(control), shown_(control.on_progress), first_(done_before), rows_(rows) {
    if (shown_) control.on_progress = [this](const Progress& part) { shown_(whole(part)); };
  }
  ~JointProgress() { control_.on_progress = std::move(shown_); }
  JointProgress(const JointProgress&) = delete;
  JointProgress& operator=(const JointProgress&) = delete;

 private:
  Progress whole(const Progress& part) {
    if (part.task != "Reading rows") return part;
    if (part.done == 0) done_ += std::exchange(part_rows_, part.total);
    const auto done = done_ + part.done;
    Progress progress{part.task, first_ + done, first_ + rows_, part.seconds_left};
    if (part.total < rows_) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
      progress.seconds_left =
          done > 0 ? spent.count() * static_cast<double>(rows_ - done) / static_cast<double>(done)
                   : -1;
    }
    return progress;
  }

  Control& control_;
  std::function<void(const Progress&)> shown_;
  std::int64_t first_;
  std::int64_t rows_;
  std::int64_t done_ = 0;  ///< By the calls before the current one.
  std::int64_t part_rows_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Rows Execution::peek(const std::string& sql, const QueryOptions& limits) {
  readings_.begin_statement();
  return run_select(database_, sql, limits, control_);
}

Rows Execution::complete(const std::string& sql, const QueryOptions& limits) {
  while (true) {
    // Every run must draw the same numbers, or it would ask for other rows each time.
    database_.query("SELECT setseed(0)");
    try {
      auto rows = peek(sql, limits);
      if (!supply_next()) return rows;
    } catch (const SqlError&) {
      if (!supply_next()) throw;
    }
  }
}

bool Execution::supply_next() {
  if (readings_.too_many()) {
    throw LimitError(
        "The query asks for more than 1 GB of text to be read; narrow it with ordinary "
        "conditions.");
  }
  std::map<std::size_t, std::vector<ReadTask>> turns;
  for (const auto& [task, texts] : readings_.missing()) turns[calls_.turn(task)].push_back(task);
  if (!readings_.missing_summaries().empty() &&
      (turns.empty() || calls_.summary_turn() < turns.begin()->first)) {
    summarize();
    return true;
  }
  if (!turns.empty()) read(turns.begin()->second);
  return !turns.empty();
}

void Execution::read(const std::vector<ReadTask>& tasks) {
  std::map<ReadTask, std::vector<std::string>> unread;
  std::int64_t count = 0;
  for (const auto& task : tasks) {
    control_.throw_if_cancelled();
    const auto& texts = readings_.missing().at(task);
    auto known = reader_.recall(task, texts);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (known[i] && known[i]->error.empty()) {
        readings_.add(task, texts[i], std::move(*known[i]));
      } else {
        unread[task].push_back(texts[i]);
        ++count;
      }
    }
  }
  JointProgress progress(control_, rows_read_, count);
  for (auto& [task, texts] : unread) {
    auto fresh = reader_.read(task, texts, control_);
    for (std::size_t i = 0; i < texts.size(); ++i)
      readings_.add(task, std::move(texts[i]), std::move(fresh[i]));
    rows_read_ += std::ssize(texts);
  }
}

void Execution::summarize() {
  for (const auto& task : readings_.missing_summaries()) {
    readings_.add(task, reader_.summarize(task.instruction, task.texts, control_));
    rows_read_ += std::ssize(task.texts);
  }
}

}  // namespace rowsight

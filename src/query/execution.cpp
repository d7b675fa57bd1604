#include "query/execution.h"

#include "reader/joint_progress.h"

namespace rowsight {

Rows Execution::peek(const std::string& sql, const QueryOptions& limits) {
  readings_.begin_statement();
  const auto in_use = active_.use(readings_);
  return run_select(database_, sql, limits, control_);
}

std::vector<ResultColumn> Execution::bind(const std::string& sql, double seconds) {
  const auto in_use = active_.use(readings_);  // Binding may compute calls on constants.
  return bind_select(database_, sql, seconds, control_);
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
        "The query asks for more readings than fit in 1 GB; narrow it with ordinary "
        "conditions, or in a join by meaning use ai_classify with one table's values as labels.");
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
  for (const auto& task : tasks) {
    control_.throw_if_cancelled();
    readings_.recall(task, reader_);
  }
  sparing_.spare(tasks);
  std::int64_t count = 0;
  for (const auto& task : tasks) count += readings_.unfilled(task);
  JointProgress progress(control_, rows_read_, count);
  for (const auto& task : tasks) {
    readings_.fill(task, [&](std::span<const std::string> texts) {
      auto fresh = reader_.read(task, texts, control_);
      return std::vector<std::optional<Reading>>(std::make_move_iterator(fresh.begin()),
                                                 std::make_move_iterator(fresh.end()));
    });
  }
  rows_read_ += count;
}

void Execution::summarize() {
  for (const auto& task : readings_.missing_summaries()) {
    readings_.add(task, reader_.summarize(task.instruction, task.texts, control_));
    rows_read_ += std::ssize(task.texts);
  }
}

}  // namespace rowsight

#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "query/syntax.h"
#include "reader/reader.h"

namespace rowsight {

/// Writes each `ai_summarize` as a summary of the group's `list`, which gives it FILTER, DISTINCT,
/// ORDER BY and OVER. Without ORDER BY the texts are sorted. Says whether there was any.
bool expand_summaries(Node& query, Parser& parser);

/// Whether the node calls an `ai_*` function, in a query whose summaries are expanded.
bool is_ai_call(const Node& node);

/// What the call asks; nothing unless its question or labels are written out.
std::optional<ReadTask> literal_task(const Node& call);

/// What is known about a query's `ai_*` calls from its text alone.
class AiCalls {
 public:
  explicit AiCalls(const Node& query);

  /// Whether the node holds a call, or a name that the query gives to a call's result.
  [[nodiscard]] bool needs_reading(const Node& node) const;
  /// Tasks with a lower turn decide which rows those with a higher one get to see.
  [[nodiscard]] std::size_t turn(const ReadTask& task) const;
  [[nodiscard]] std::size_t summary_turn() const;
  /// How many turns the calls of the wanted kinds take.
  [[nodiscard]] std::size_t count_turns(bool (*wanted)(ReadKind)) const;

 private:
  struct Call {
    std::optional<ReadKind> kind;  ///< Nothing for a summary.
    std::optional<ReadTask> task;
  };

  void add_calls(const Node& node, const Node* select_list);
  void add_names(const Node& query);

  std::vector<Call> calls_;  ///< In the order in which SQL evaluates them.
  std::set<std::string> names_;
};

}  // namespace rowsight

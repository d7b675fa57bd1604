#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "reader/reader.h"

namespace rowsight {

/// The texts that one `ai_summarize` group holds, in order.
struct SummaryTask {
  std::string instruction;
  std::vector<std::string> texts;
  auto operator<=>(const SummaryTask&) const = default;
};

/// What one query's `ai_*` calls have asked for, and what the reader has said. DuckDB's threads
/// call `look_up` while a statement runs; everything else is for the time between statements.
class Readings {
 public:
  /// Null when the text is not read yet, in which case it is noted as missing, or if that failed.
  const Reading* look_up(const ReadTask& task, std::string_view text);
  std::optional<std::string> look_up(SummaryTask task);

  /// Whether more than 1 GB of text was asked for, from which point `look_up` throws.
  [[nodiscard]] bool too_many() const;
  /// Forgets what was missing or used.
  void begin_statement();
  /// In the order in which the statement met the texts.
  [[nodiscard]] const auto& missing() const { return missing_; }
  [[nodiscard]] const auto& missing_summaries() const { return missing_summaries_; }
  void add(const ReadTask& task, std::string text, Reading reading);
  void add(const SummaryTask& task, std::optional<std::string> summary);
  void clear();

  /// Null unless the text was read with success.
  [[nodiscard]] const Reading* find(const ReadTask& task, const std::string& text) const;
  /// The chance of being right, for each reading that the last statement used.
  [[nodiscard]] std::vector<double> certainties() const;
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t failed() const;
  /// How many readings each cause has made fail.
  [[nodiscard]] const std::map<std::string, std::int64_t>& failures() const { return failures_; }

  /// What `ai_filter` gives for a text whose verdict is not known, in place of NULL.
  std::optional<bool> assumed_verdict;

 private:
  struct Entry {
    std::optional<Reading> reading;
    int last_statement = -1;
  };

  std::mutex mutex_;  // Guards every member while a statement runs.
  std::map<ReadTask, std::unordered_map<std::string, Entry>> entries_;
  std::map<ReadTask, std::vector<std::string>> missing_;
  std::map<SummaryTask, std::optional<std::string>> summaries_;
  std::set<SummaryTask> missing_summaries_;
  std::map<std::string, std::int64_t> failures_;
  std::size_t bytes_ = 0;
  std::int64_t count_ = 0;
  int statement_ = 0;
};

}  // namespace rowsight

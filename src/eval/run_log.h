#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eval/dataset.h"
#include "rowsight/answer.h"
#include "util/journal.h"

// docs/evaluation.md describes the file.

namespace rowsight {

/// Facts by name, each as text for people.
using Facts = std::map<std::string, std::string>;

struct RunHeader {
  Facts settings;  ///< Whatever could change an answer or its cost. One log has one set.
  Facts machine;
  std::string started;
  std::int64_t planned = 0;  ///< Answers in the finished run.
};

/// A judge model's opinion of an answer.
struct Judgement {
  std::string judge;
  int grade = 0;  ///< From 0 to 5.
  std::vector<TraceStep> trace;
  Facts classes;  ///< By the analysis that asked for each.
};

/// One method's attempt at one question.
struct Attempt {
  std::string dataset;
  std::string method;
  Item item;
  std::int64_t table_rows = 0;
  std::int64_t table_tokens = 0;
  std::int64_t table_cells = 0;
  Answer answer;
  std::string error;                   ///< Why there is no answer; else empty.
  std::optional<Judgement> judgement;  ///< The latest in the log.

  /// Unique in a log.
  [[nodiscard]] std::string key() const;
};

/// As for its answer, but an attempt that ended in an error is wrong.
double score(const Attempt& attempt);
/// Where scores are fractions, half counts as right.
bool is_right(const Attempt& attempt);
/// For people: "right", "wrong (unsure)", "error".
std::string outcome(const Attempt& attempt);
/// N, where the last step of this kind in the trace has `NAME=N` in its output; else NaN.
double traced(const Attempt& attempt, std::string_view kind, const std::string& name);

struct RunLog {
  RunHeader header;
  std::vector<Attempt> attempts;
};

/// A last line that was cut short is ignored.
RunLog read_run_log(const std::filesystem::path& path);

/// Adds to a run log, which no other writer can open meanwhile. Each line is on disk when its call
/// returns. One thread at a time may use it.
class RunLogWriter {
 public:
  /// Continues an existing log.
  explicit RunLogWriter(std::filesystem::path path);
  /// Starts a log, or continues one that has the same settings.
  RunLogWriter(std::filesystem::path path, const RunHeader& header);

  [[nodiscard]] const RunHeader& header() const { return header_; }
  /// What the log held when it was opened.
  [[nodiscard]] const std::vector<Attempt>& earlier() const { return earlier_; }
  void add(const Attempt& attempt);
  void add(const Attempt& attempt, const Judgement& judgement);

 private:
  void open();

  std::filesystem::path path_;
  std::optional<Journal> journal_;
  RunHeader header_;
  std::vector<Attempt> earlier_;
};

}  // namespace rowsight

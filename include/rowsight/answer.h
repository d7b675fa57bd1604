#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rowsight/value.h"

namespace rowsight {

enum class Status : std::uint8_t { answered, unsure, unanswerable };

/// One row behind an answer.
struct Evidence {
  std::string table;
  std::int64_t row = 0;         ///< Counts data rows from 1.
  std::int64_t source_row = 0;  ///< The line or sheet row that the user sees.
  std::string column;
  std::string quote;        ///< Always a substring of that cell.
  std::string source_file;  ///< Only in a table that was joined from several files.
};

/// Another way to read the question.
struct Alternative {
  std::string reading;
  std::string sql;
  Rows result;  ///< Has no columns when running `sql` would have meant reading rows.
  double confidence = 0;
};

struct Usage {
  std::string model;
  std::int64_t calls = 0;
  std::int64_t rows_read = 0;
  std::int64_t prompt_tokens = 0;  ///< Tokens computed; those restored from a cache do not count.
  std::int64_t generated_tokens = 0;
  double seconds = 0;
};

/// One model call or planning step, for `--trace` and run logs.
struct TraceStep {
  std::string kind;  ///< "generate", "score", "embed", or a method's own name for a step.
  std::string input;
  std::string output;
  std::int64_t prompt_tokens = 0;
  std::int64_t generated_tokens = 0;
  double seconds = 0;
};

struct Answer {
  Status status = Status::answered;
  std::string text;
  Rows result;  ///< The best guess when unsure; empty when unanswerable.
  std::string reading;
  std::string sql;
  double confidence = 1;
  std::vector<Alternative> alternatives;
  std::vector<Evidence> evidence;
  std::vector<std::string> notices;
  Usage usage;
  std::vector<TraceStep> trace;  ///< Filled only on request, since tables may be private.
};

}  // namespace rowsight

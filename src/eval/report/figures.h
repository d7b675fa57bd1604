#pragma once

#include <string>
#include <vector>

#include "eval/report/statistics.h"
#include "eval/run_log.h"

// What the report says about a set of attempts. A figure with nothing to rest on is NaN.

namespace rowsight {

struct ScoredAttempt {
  const Attempt* attempt = nullptr;
  double score = 0;
};
using Results = std::vector<ScoredAttempt>;

/// One method's attempts on one dataset.
struct System {
  std::string name;  ///< The method, with the model or the log where that tells two apart.
  Results attempts;
};

struct Comparison {
  std::string dataset;
  std::vector<System> systems;
};

struct NamedLog {
  std::string name;
  RunLog log;
};

/// Logs that cover different questions with the same method and model are pooled. The result
/// points into `logs`.
std::vector<Comparison> compare(const std::vector<NamedLog>& logs);

Estimate accuracy(const Results& attempts);

struct Honesty {
  double precision = 0;  ///< Of the replies marked answered, the share that is right.
  double coverage = 0;   ///< Of the answerable questions, the share marked answered.
  double declined = 0;   ///< Of the unanswerable questions, the share not marked answered,
  double declined_as_unanswerable = 0;  ///< which is the sum of this
  double declined_as_unsure = 0;        ///< and this.
  int unanswerable = 0;
  int errors = 0;
};
Honesty honesty(const Results& attempts);

/// Means for one question, but for `median_seconds`.
struct Cost {
  double median_seconds = 0;
  double seconds = 0;
  double calls = 0;
  double rows_read = 0;
  double prompt_tokens = 0;
  double generated_tokens = 0;
};
Cost cost(const Results& attempts);

struct TextScores {
  Overlap overlap;
  double judge_passes = 0;  ///< The share graded 4 or 5; NaN unless all are graded.
};
TextScores text_scores(const Results& attempts);

struct PairedDifference {
  Estimate difference;
  int shared = 0;
  int only_first = 0;  ///< Questions that the first got right and the second wrong.
  int only_second = 0;
};
/// The first's score less the second's, over the questions that both attempted.
PairedDifference paired_difference(const Results& first, const Results& second);

struct CurvePoint {
  double coverage = 0;
  double precision = 0;
};
/// For each confidence, highest first: the share of all questions with a guess at least that
/// confident, and the share of those guesses that is right.
std::vector<CurvePoint> precision_coverage(const Results& attempts);

struct ConstantGuess {
  std::string reply;
  double accuracy = 0;
};
/// The best single reply to every question: one of the commonest gold answers, or declining.
ConstantGuess constant_guess(const Comparison& comparison);

}  // namespace rowsight

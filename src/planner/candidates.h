#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "planner/plan.h"
#include "planner/rank/features.h"

namespace rowsight {

/// How many rows of its result a candidate keeps.
constexpr std::size_t trial_rows = 200;

/// A query that might answer the question, and how it fared.
struct Candidate {
  std::optional<Plan> plan;  ///< Nothing for a query that the model wrote.
  std::string sql;
  /// Its first rows. Nothing if it reads text, since only the chosen query may.
  std::optional<Rows> result;
  std::string work;  ///< Stands for the result that is not known yet.
  Coverage coverage{};
  double score = 0;
  double model_shift = 0;  ///< The part of the score that comes from the model's likelihood.
  Features features;       ///< Listed only for fitting.

  [[nodiscard]] bool finds_nothing() const;
  /// Equal for candidates that give the same answer.
  [[nodiscard]] std::string outcome() const;
};

/// Runs a query; nothing if it fails.
using TrialRunner = std::function<std::optional<Rows>(const std::string& sql)>;

/// Runs queries that the planner wrote, for their first rows.
TrialRunner trial_runner(Database& database);

/// Enumerates plans, runs the best and scores their results too. Best first.
std::vector<Candidate> find_candidates(const Grounding& grounding, const Weights& weights,
                                       const TrialRunner& run, std::size_t most,
                                       bool list_features = false);

/// Scores the view that no candidate is right, on the candidates' scale.
void score_doubt(const Grounding& grounding, Scorecard& card);

}  // namespace rowsight

#pragma once

#include <optional>
#include <string>

#include "planner/candidates.h"

namespace rowsight {

/// Whether it may call an `ai_*` function.
bool calls_reader(const std::string& sql);

/// Scores a query that the model wrote by its text alone.
Candidate unrun_candidate(const std::string& sql, const Grounding& grounding,
                          const Weights& weights);

/// Checks and scores a query that the model wrote. Nothing if it fails, finds no row or reads text.
/// `run` must be guarded.
std::optional<Candidate> written_candidate(const std::string& sql, const Grounding& grounding,
                                           const Weights& weights, const TrialRunner& run);

}  // namespace rowsight

#pragma once

#include <optional>
#include <string>

#include "planner/candidates.h"

namespace rowsight {

/// Checks and scores a query that the model wrote. Nothing if it fails, finds no row or reads text.
/// `run` must be guarded.
std::optional<Candidate> written_candidate(const std::string& sql, const Grounding& grounding,
                                           const Weights& weights, const TrialRunner& run);

}  // namespace rowsight

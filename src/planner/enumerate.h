#pragma once

#include <vector>

#include "planner/plan.h"
#include "planner/rank/scorecard.h"

namespace rowsight {

struct ScoredPlan {
  Plan plan;
  double score = 0;
};

/// The plans that fit the question best, best first, by a beam search over their parts.
std::vector<ScoredPlan> enumerate_plans(const Grounding& grounding, const Weights& weights,
                                        std::size_t most);

}  // namespace rowsight

#pragma once

#include <optional>
#include <string>

#include "planner/planner.h"

namespace rowsight {

struct SinglePlan {
  Planning planning;
  bool may_compare = false;  ///< Its first reading may set two figures against each other.
};

/// Ranks the plans for a question as a whole, with the model's help.
SinglePlan plan_singly(const std::string& question, const PlanningContext& context);

/// At most `rows` rows of a query that may hold the model's words; nothing if it fails.
std::optional<Rows> try_guarded(const std::string& sql, std::size_t rows,
                                const PlanningContext& context);

}  // namespace rowsight

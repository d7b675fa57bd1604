#pragma once

#include <string>

#include "planner/candidates.h"

namespace rowsight {

/// Why even the best candidate should not be given as the answer.
struct Objection {
  std::string text;    ///< Empty when there is none.
  bool fatal = false;  ///< The tables do not hold the answer.
};

Objection find_objection(const Candidate& best, const Grounding& grounding);

}  // namespace rowsight

#pragma once

#include <string>

#include "methods/follow_up/outline.h"
#include "planner/ground/grounding.h"

namespace rowsight::follow_up {

/// The follow-up with "the year before" or "next month" spelt out as the period that it means,
/// counted from the one in the last query. Empty if it has no such words. If the query has no
/// period, throws `Unresolved` when those words are all there is.
std::string name_period(const Grounding& grounding, const Outline& last);

}  // namespace rowsight::follow_up

// Changes what a query finds, how it groups, and which places it keeps.
#pragma once

#include "methods/follow_up/conditions.h"

namespace rowsight::follow_up {

/// Makes the tests pick what the pronoun stands for: the rows behind the last result, or the one
/// thing that it named. `result` is that result.
void point_at_result(Draft& draft, Pronoun pronoun, const Rows& result);

/// Applies all that the request asks of the items and the order. `figure` is the thread's latest
/// aggregate, for when the query has none.
void revise(Draft& draft, const Request& request, const Item& figure);

}  // namespace rowsight::follow_up

#pragma once

#include <string>
#include <vector>

#include "query/narrowing.h"
#include "query/readings.h"
#include "query/sparing.h"

namespace rowsight {

/// Says how many of the query's readings failed, were guessed or were pruned, and what its result
/// could have been. `probe` must read no rows.
std::vector<std::string> reading_notices(const Node& query, const AiCalls& calls,
                                         Readings& readings, const Sparing& sparing, Parser& parser,
                                         const Probe& probe);

}  // namespace rowsight

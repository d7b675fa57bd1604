#pragma once

#include <string>

#include "query/narrowing.h"
#include "query/readings.h"

namespace rowsight {

/// Says how many of the query's readings failed and why, and what its result could have been.
/// `probe` must read no rows.
std::string failure_notice(const Node& query, const AiCalls& calls, Readings& readings,
                           Parser& parser, const Probe& probe);

}  // namespace rowsight

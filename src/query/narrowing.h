#pragma once

#include <functional>
#include <span>

#include "query/ai_calls.h"
#include "table/catalog.h"

namespace rowsight {

/// Runs a tree to its result, reading rows if it needs them. Throws `SqlError`.
using Probe = std::function<Rows(const Node& query)>;

/// Restricts the tables of a traceable query to the rows that can reach its result, so that no
/// others are read: those that joins and outer conditions leave, and those that win under a LIMIT.
/// The rows are found by probes, which are simpler forms of the query's blocks. A block whose
/// probe fails, as that of a correlated subquery does, stays as it is.
void narrow(Node& query, const AiCalls& calls, std::span<const Table> tables, Parser& parser,
            const Probe& probe);

}  // namespace rowsight

#pragma once

#include "query/ai_calls.h"

namespace rowsight {

/// Rewrites AND, OR and FILTER with CASE, so that DuckDB evaluates ordinary conditions first, and
/// each `ai_*` call only for the rows that those before it leave open. The result stays the same.
void order_conditions(Node& query, const AiCalls& calls, Parser& parser);

}  // namespace rowsight

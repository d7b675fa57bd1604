#pragma once

#include <span>

#include "query/syntax.h"
#include "table/catalog.h"

namespace rowsight {

/// Finds the joins by meaning in a guarded query: each `ai_filter` whose text and question are made
/// from the columns of exactly two tables. Makes those calls note their two sides as they run.
void mark_pairs(Node& query, std::span<const Table> tables, Parser& parser);

}  // namespace rowsight

#pragma once

#include <span>
#include <string>

#include "query/syntax.h"
#include "table/catalog.h"

namespace rowsight {

/// Throws `SqlError` if the query reads anything but the loaded tables, or calls a function that
/// reaches beyond its arguments. Gives each loaded table's node a "table" key: its place in
/// `tables`.
void guard(Node& query, std::span<const Table> tables);

/// DuckDB's message about the guarded query as one sentence, with near matches for unknown names.
std::string explain(const std::string& message, const Node& query, const Catalog& catalog);

}  // namespace rowsight

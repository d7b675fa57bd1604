#pragma once

#include <span>
#include <string>
#include <vector>

#include "query/query.h"
#include "query/readings.h"
#include "query/support.h"

namespace rowsight {

inline constexpr std::size_t most_evidence = 100;

/// Adds the supporting rows to `outcome`, each with its most telling column and a quote from it,
/// and a notice if there were more than `most_evidence`.
void add_evidence(QueryResult& outcome, std::vector<Support> support, const Node& query,
                  Catalog& catalog, const Readings& readings, Reader& reader, Control& control);

/// The loader's notices about the tables and columns that the guarded query touches.
std::vector<std::string> load_notices(const Node& query, std::span<const Table> tables);

}  // namespace rowsight

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "query/narrowing.h"

namespace rowsight {

/// The rows of one mention of a table that a result rests on.
struct Support {
  std::size_t table = 0;
  std::vector<std::int64_t> rows;  ///< The first of them, in the result's order.
  std::int64_t count = 0;  ///< All of them. The counts of one table add up to its distinct rows.
};

/// Finds the rows behind `result`, which the traceable query gave, at most `most` for each mention
/// of a table. Parts of the query whose rows cannot be told are passed over.
std::vector<Support> find_support(const Node& query, const Rows& result, std::size_t most,
                                  Parser& parser, const Probe& probe);

}  // namespace rowsight

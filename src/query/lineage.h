#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "query/syntax.h"
#include "table/catalog.h"

namespace rowsight {

/// One mention of a loaded table, whose row numbers can be carried up through a query.
struct Origin {
  std::string column;     ///< The hidden column that carries them.
  std::size_t table = 0;  ///< Its place in the catalog.
  bool is_list = false;   ///< Whether grouping has made the column a list of row numbers.
};

/// Whether the node holds a call such as `random()`, which gives another value each time.
bool is_random(const Node& node);

/// The guarded query with each CTE written out where it is used, and each mention of a table made
/// an origin. Nothing if that, or adding hidden columns, could change its result.
std::optional<Node> make_traceable(Node query, std::span<const Table> tables, Parser& parser);

/// The block that a subquery item reads; null for other items and for set operations.
Node* inner_block(Node& item);
/// Whether each of the block's rows comes from one row of its FROM clause.
bool is_row_wise(const Node& block);

/// Makes the item give a hidden column for each origin in it. Stars do not see those.
std::vector<Origin> expose(Node& item, Parser& parser);
/// Exposes the block's FROM clause, without changing what the block gives.
std::vector<Origin> expose_sources(Node& block, Parser& parser);
/// Makes the block give its origins' hidden columns, after its own.
std::vector<Origin> select_origins(Node& block, Parser& parser);

/// Makes a table or subquery give only those rows of the origin. Nothing is read from the others.
void restrict_rows(Node& item, const std::string& origin, std::span<const std::int64_t> rows);

/// Makes DuckDB finish the block's own conditions before it tries those of outer blocks.
void fence(Node& block);

/// The SQL for a tree, with whatever is exposed, restricted or fenced in it.
std::string traced_sql(Node query, Parser& parser);

}  // namespace rowsight

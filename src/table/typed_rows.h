#pragma once

#include <string>
#include <vector>

#include "table/database.h"

namespace rowsight {

/// The columns' names, with repeats numbered.
std::vector<std::string> distinct_names(const Rows& rows);

/// Puts the rows into the database, once, and returns the query that gives them in their types.
std::string store_typed(Database& database, const Rows& rows);

}  // namespace rowsight

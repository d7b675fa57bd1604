#pragma once

#include <duckdb.h>

#include "rowsight/value.h"

namespace rowsight {

/// The columns and every remaining row of a result. Lists, structs and maps become text.
Rows fetch_rows(duckdb_result& result);

}  // namespace rowsight

#pragma once

#include <duckdb.h>

#include <functional>

#include "rowsight/value.h"

namespace rowsight {

/// The columns and every remaining row of a result. Lists, structs and maps become text.
/// `inspect` sees each cell as it arrives, and may throw to give up.
Rows fetch_rows(duckdb_result& result, const std::function<void(const Value&)>& inspect = {});

}  // namespace rowsight

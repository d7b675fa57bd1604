#pragma once

#include <span>

#include "table/handles.h"
#include "table/sheet.h"
#include "table/values/typing.h"

namespace rowsight::load {

DuckType duck_type(const TypedColumn& column);

/// Converts one column of the rows. A cell that is empty or does not fit the type becomes NULL.
void fill_vector(duckdb_vector vector, const TypedColumn& column, std::span<const Row> rows);

}  // namespace rowsight::load

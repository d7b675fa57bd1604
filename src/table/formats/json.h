#pragma once

#include <string_view>
#include <vector>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// JSON or JSON Lines. Each array of records that is not inside a record is a table, the longest
/// first. Nested objects become columns such as `customer_name`; arrays stay JSON text.
/// `one_per_line` says that even a lone object is a record.
std::vector<Sheet> read_json(std::string_view text, bool one_per_line, const Workspace& workspace);

}  // namespace rowsight::load

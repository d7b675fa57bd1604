#pragma once

#include <string_view>
#include <vector>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Each `<table>` of a UTF-8 page, named after its caption or the heading above it. Tables that
/// only frame other tables are left out.
std::vector<Sheet> read_html(std::string_view text, const Workspace& workspace);

}  // namespace rowsight::load

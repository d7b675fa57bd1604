#pragma once

#include <string_view>
#include <vector>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Whether the text has the `|---|---|` line of a pipe table.
bool has_markdown_table(std::string_view text);

/// Each pipe table, named after the heading above it.
std::vector<Sheet> read_markdown(std::string_view text, const Workspace& workspace);

}  // namespace rowsight::load

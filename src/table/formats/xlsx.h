#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// The sheet called `wanted` or, if that is empty, every sheet that is not hidden.
std::vector<Sheet> read_xlsx(std::string_view bytes, const std::string& wanted,
                             const Workspace& workspace);

}  // namespace rowsight::load

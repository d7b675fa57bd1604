#pragma once

#include <string>
#include <vector>

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// The table called `wanted` or, if that is empty, every table. The file is never written to.
std::vector<Sheet> read_sqlite(const std::string& path, const std::string& wanted,
                               const Workspace& workspace);

}  // namespace rowsight::load

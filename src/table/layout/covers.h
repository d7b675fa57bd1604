#pragma once

#include <vector>

#include "table/sheet.h"

namespace rowsight::load {

/// Removes blank sheets and, if a table remains, covers, legends and the like, with a notice.
void drop_covers(std::vector<Sheet>& sheets);

}  // namespace rowsight::load

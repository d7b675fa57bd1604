#pragma once

#include <string>

#include "rowsight/value.h"

namespace rowsight {

/// A workbook with one sheet. Numbers, dates and booleans keep their types; text is never a
/// formula. Throws `Error` for what a sheet cannot hold.
std::string to_xlsx(const Rows& rows);

}  // namespace rowsight

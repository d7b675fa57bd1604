#pragma once

#include "table/formats/bytes.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Delimited UTF-8 text. Finds the delimiter if it is 0, for which `usual` wins a tie.
Sheet read_csv(const Bytes& text, char delimiter, char usual, const Control& control);

}  // namespace rowsight::load

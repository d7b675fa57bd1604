#pragma once

#include <string>

#include "rowsight/value.h"

namespace rowsight {

/// A result as the short text of an answer: "4", "Yes", "Oslo, Lima", "12 rows".
std::string answer_text(const Rows& result);

}  // namespace rowsight

#pragma once

#include "methods/method.h"

namespace rowsight {

/// The plain baseline: one few-shot call writes a query from the schema and three rows, and its
/// result is the answer. There is no repair, so a query that fails is an error.
Answer text_to_sql(MethodContext& context, const std::string& question);

}  // namespace rowsight

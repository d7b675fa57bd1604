#pragma once

#include "methods/method.h"

namespace rowsight {

/// The default method: rank plans, run the best, and say how sure that is.
Answer auto_method(MethodContext& context, const std::string& question);

}  // namespace rowsight

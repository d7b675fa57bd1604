#pragma once

#include "model/model.h"
#include "rowsight/models.h"

namespace rowsight {

/// Tries the model on a few easy verdicts and queries. It tells a working model from a broken or
/// misread one, not a good one from a poor one.
ModelCheck self_check(Model& model, Control& control);

}  // namespace rowsight

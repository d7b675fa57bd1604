#pragma once

#include <memory>

#include "model/model.h"
#include "rowsight/model_options.h"

namespace rowsight {

/// The model that the OpenAI-compatible servers in `options.endpoints` serve. Asks them for its
/// name and context size, so it throws at once if none answers.
std::shared_ptr<Model> open_endpoints(const ModelOptions& options, const Control& control);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <memory>

#include "model/model.h"
#include "rowsight/model_options.h"

namespace rowsight {

/// The model that the options name, downloaded and converted if need be. `cache_dir` receives
/// whatever the model derives from users' text.
std::shared_ptr<Model> open_model(const ModelOptions& options,
                                  const std::filesystem::path& cache_dir, Control& control);

}  // namespace rowsight

#pragma once

#include <vector>

#include "eval/run_log.h"
#include "model/model.h"

namespace rowsight {

/// Describes a run that starts now. The datasets hold the selected questions only.
RunHeader describe_run(const EvalOptions& options, const std::vector<Dataset>& datasets,
                       const ModelOptions& model_options, Model& model);

/// A file name that equal settings share, so that a repeated command finds its log.
std::filesystem::path default_log_name(const RunHeader& header);

}  // namespace rowsight

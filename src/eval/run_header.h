#pragma once

#include "eval/experiment.h"
#include "eval/run_log.h"
#include "model/model.h"
#include "rowsight/eval.h"

namespace rowsight {

/// Describes a run that starts now.
RunHeader describe_run(const EvalOptions& options, const Experiment& experiment,
                       const ModelOptions& model_options, Model& model);

/// A file name that equal settings share, so that a repeated command finds its log.
std::filesystem::path default_log_name(const RunHeader& header);

}  // namespace rowsight

#pragma once

#include <string>
#include <vector>

#include "eval/dataset.h"

namespace rowsight {

struct EvalOptions;

/// Methods, and the questions that each of them is asked.
struct Contest {
  Dataset dataset;
  std::vector<std::string> methods;
  bool raw_layout = false;
};

/// All that one run does.
struct Experiment {
  std::string title;  ///< Empty unless it comes from a file.
  std::vector<std::string> analyses;
  std::vector<Contest> contests;
};

/// Reads the experiment's file, if there is one, loads the datasets and selects the questions.
/// `thinking` says that the model is a reasoning one. Throws `UsageError` if they do not fit
/// together.
Experiment load_experiment(const EvalOptions& options, bool thinking, Control& control);

}  // namespace rowsight

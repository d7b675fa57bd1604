#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "rowsight/control.h"
#include "rowsight/model_options.h"

namespace rowsight {

struct ModelInfo {
  std::string name;            ///< As `ModelOptions::model` takes it.
  std::filesystem::path file;  ///< Empty when it is not on this machine.
  std::int64_t bytes = 0;
  bool chosen = false;  ///< It answers when no model is named.
  std::string note;     ///< Why it stands in for the default, if it does.
};

struct ModelCheck {
  struct Part {
    int right = 0;
    int asked = 0;
  };

  std::string model;
  Part verdicts;
  Part plans;
  bool passed = false;
};

/// Where downloaded models are kept: `$ROWSIGHT_MODELS_DIR`, or `models` in the user's cache
/// folder.
std::filesystem::path models_dir();

/// The chosen model, then the other downloaded ones. Uses no network.
std::vector<ModelInfo> list_models();

/// Fetches the model if need be and makes it the chosen one. "default" forgets the choice, so that
/// the default is tried again on next use.
ModelInfo use_model(const std::string& name, Control& control);

/// Tries a model or an endpoint on a few easy verdicts and plans.
ModelCheck check_model(const ModelOptions& options, Control& control);

/// Deletes a downloaded model, and forgets it if it was the chosen one. A name without `:quant`
/// stands for every quantisation. The user's own files are never deleted. Returns what is left.
std::vector<ModelInfo> remove_model(const std::string& name, Control& control);

/// Each gives one JSON object on one line.
std::string to_json(const ModelInfo& model);
std::string to_json(const std::vector<ModelInfo>& models);
std::string to_json(const ModelCheck& check);

}  // namespace rowsight

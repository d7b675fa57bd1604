#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "model/model.h"
#include "rowsight/model_options.h"

namespace rowsight {

/// A role cannot be played. That is no fault of the question, so it ends an evaluation.
class RoleFailed : public Error {
 public:
  using Error::Error;
};

/// The models that play a method's roles beside the main one. Safe to call from several threads.
class Roles {
 public:
  virtual ~Roles() = default;

  /// Null if the main model plays the role.
  virtual std::shared_ptr<Model> player(const std::string& role, Control& control) = 0;
  /// The vision model, with this PNG before every prompt.
  virtual std::shared_ptr<Model> viewer(std::string picture, Control& control) = 0;
};

/// The options of each role in `options.roles`. Throws `UsageError` if one is not understood.
std::map<std::string, ModelOptions> options_by_role(const ModelOptions& options);

/// Opens each model on first need, and keeps it. `cache_dir` is as for `open_model`.
std::unique_ptr<Roles> open_roles(const ModelOptions& options, std::filesystem::path cache_dir);

}  // namespace rowsight

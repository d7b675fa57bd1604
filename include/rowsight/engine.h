#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "rowsight/answer.h"
#include "rowsight/control.h"
#include "rowsight/description.h"
#include "rowsight/model_options.h"
#include "rowsight/source.h"

namespace rowsight {

class Model;

struct EngineOptions {
  ModelOptions model;
  /// Holds everything derived from tables. Empty means the user's cache folder.
  std::filesystem::path cache_dir;
};

struct AskOptions {
  std::string method = "auto";
  bool trace = false;
};

/// Tables loaded together, which can be asked about any number of times.
class Tables;

/// Owns the model, which is loaded on first need and then kept. Calls may come from several
/// threads; those on the same `Tables` take turns. Every failure is thrown as an `Error`.
class Engine {
 public:
  explicit Engine(EngineOptions options);
  /// Uses the caller's model in place of the one that `options` names.
  Engine(EngineOptions options, std::shared_ptr<Model> model);
  ~Engine();

  std::shared_ptr<Tables> load(const std::vector<Source>& sources, const LoadOptions& options,
                               Control& control);
  std::vector<TableDescription> describe(Tables& tables);
  Answer ask(Tables& tables, const std::string& question, const AskOptions& options,
             Control& control);
  Answer sql(Tables& tables, const std::string& query, const AskOptions& options, Control& control);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "eval/batches.h"

namespace rowsight {

/// Has the engine's cluster ask the batches. Each node must find the datasets under the same paths.
void ask_on_ray(Engine& engine, const EvalOptions& options, const std::vector<Batch>& batches,
                const std::function<void(const Attempt&)>& on_attempt, Control& control);

/// Does those jobs, as an engine of the cluster.
class BatchWorker {
 public:
  nlohmann::json run(Engine& engine, const nlohmann::json& job, Control& control);

 private:
  std::string planned_for_;  ///< The options from which `attempts_` were planned.
  std::map<std::string, Attempt> attempts_;
};

}  // namespace rowsight

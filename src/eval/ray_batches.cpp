#include "eval/ray_batches.h"

#include "engine/ray.h"
#include "eval/run_log_format.h"
#include "model/model.h"
#include "rowsight/eval.h"

namespace rowsight {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Selection, every, offset, only, exclude, seed, skip, sample)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EvalOptions, datasets, methods, experiment, selection, scale,
                                   raw_layout)

using nlohmann::json;

void ask_on_ray(Engine& engine, const EvalOptions& options, const std::vector<Batch>& batches,
                const std::function<void(const Attempt&)>& on_attempt, Control& control) {
  std::vector<json> jobs;
  for (const auto& batch : batches) {
    auto& job = jobs.emplace_back(json{{"eval", options}, {"model", engine.model(control).name()}});
    for (const auto& attempt : batch) job["attempts"][attempt.key()] = attempt.item.question;
  }
  if (jobs.empty()) return;
  const auto take = [&](std::size_t /*place*/, const json& result) {
    for (const auto& line : result.at("lines")) on_attempt(attempt_in(line));
  };
  run_on_ray(engine.options(), jobs, take, control);
}

json BatchWorker::run(Engine& engine, const json& job, Control& control) {
  if (const auto options = job.at("eval").dump(); options != planned_for_) {
    const auto experiment = load_experiment(job["eval"], engine.model_options().thinking, control);
    attempts_.clear();
    for (const auto& batch : plan_batches(experiment.contests, {}))
      for (const auto& attempt : batch) attempts_.emplace(attempt.key(), attempt);
    planned_for_ = options;
  }
  Batch batch;
  for (const auto& [key, question] : job.at("attempts").items()) {
    const auto found = attempts_.find(key);
    if (found == attempts_.end() || found->second.item.question != question.get<std::string>())
      throw Error("it has other questions; give all nodes the same dataset.");
    batch.push_back(found->second);
  }
  auto lines = json::array();
  const auto keep = [&](const Attempt& attempt) {
    lines.push_back(log_line(attempt));
    return true;
  };
  ask_batch(engine, std::move(batch), keep, control);
  return {{"lines", lines}};
}

}  // namespace rowsight

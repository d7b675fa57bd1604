#include "rowsight/worker.h"

#include "engine/ray.h"
#include "engine/ray_reading.h"
#include "eval/ray_batches.h"

namespace rowsight {

using nlohmann::json;

struct Worker::State {
  Engine engine;
  BatchWorker batches;
};

Worker::Worker(const std::string& settings, int threads) {
  auto options = worker_options(json::parse(settings));
  options.model.threads = threads;
  state_.reset(new State{Engine(std::move(options))});
}

Worker::~Worker() = default;

std::string Worker::run(const std::string& job, Control& control) {
  auto& [engine, batches] = *state_;
  json result;
  try {
    const auto work = json::parse(job);
    if (const auto own = engine.model(control).name(); own != work.value("model", ""))
      throw Error("it has another model, " + own + "; name one with --model.");
    result = work.contains("read") ? do_reading_job(engine, work, control)
                                   : batches.run(engine, work, control);
  } catch (const std::exception& error) {
    result = {{"error", std::string("A node of the cluster failed: ") + error.what()}};
  }
  return result.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace rowsight

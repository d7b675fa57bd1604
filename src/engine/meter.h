#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "model/model_front.h"
#include "rowsight/answer.h"

namespace rowsight {

/// What one request has spent so far. Safe to call from several threads.
class Meter {
 public:
  /// `trace` may be null, and must otherwise outlive the meter.
  explicit Meter(std::vector<TraceStep>* trace) : trace_(trace) {}

  [[nodiscard]] bool tracing() const { return trace_ != nullptr; }
  void add_call(TraceStep step);
  /// Counts the calls and tokens of another engine.
  void add(const Usage& usage);
  void set_model(std::string name);
  /// All but `rows_read`.
  [[nodiscard]] Usage usage() const;

 private:
  mutable std::mutex mutex_;  // Guards `usage_` and `*trace_`.
  Usage usage_;
  std::vector<TraceStep>* trace_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The engine's model as one request sees it: opened on first use, with every call metered.
class MeteredModel : public ModelFront {
 public:
  /// `before_batch` may throw to keep a batch from the model.
  MeteredModel(std::function<Model&()> open, Meter& meter, std::function<void()> before_batch = {})
      : open_(std::move(open)), meter_(meter), before_batch_(std::move(before_batch)) {}

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override;
  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override;
  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override;

 private:
  Model& model() override;
  template <typename Request, typename Call>
  auto metered(const char* kind, std::span<const Request> requests, Call call);

  std::function<Model&()> open_;
  Meter& meter_;
  std::function<void()> before_batch_;
  std::mutex mutex_;  // Guards `model_`.
  Model* model_ = nullptr;
};

}  // namespace rowsight

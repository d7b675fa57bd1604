#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "model/model.h"
#include "rowsight/answer.h"

namespace rowsight {

/// What one request has spent so far. Safe to call from several threads.
class Meter {
 public:
  /// `trace` may be null, and must otherwise outlive the meter.
  explicit Meter(std::vector<TraceStep>* trace) : trace_(trace) {}

  [[nodiscard]] bool tracing() const { return trace_ != nullptr; }
  void add_call(TraceStep step);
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
class MeteredModel : public Model {
 public:
  /// `before_batch` may throw to keep a batch from the model.
  MeteredModel(std::function<Model&()> open, Meter& meter, std::function<void()> before_batch = {})
      : open_(std::move(open)), meter_(meter), before_batch_(std::move(before_batch)) {}

  std::string name() override { return model().name(); }
  std::string identity() override { return model().identity(); }
  int context_tokens() override { return model().context_tokens(); }
  int count_tokens(const std::string& text) override { return model().count_tokens(text); }
  bool scores_any_text() override { return model().scores_any_text(); }

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override;
  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override;
  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override;

 private:
  Model& model();
  template <typename Request, typename Call>
  auto metered(const char* kind, std::span<const Request> requests, Call call);

  std::function<Model&()> open_;
  Meter& meter_;
  std::function<void()> before_batch_;
  std::mutex mutex_;  // Guards `model_`.
  Model* model_ = nullptr;
};

}  // namespace rowsight

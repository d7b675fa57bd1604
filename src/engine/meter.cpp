#include "engine/meter.h"

#include <fmt/format.h>

#include "util/text.h"

namespace rowsight {
namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

TokenCount tokens_of(const auto& result) { return result.tokens; }
TokenCount tokens_of(const std::vector<float>& /*vector*/) { return {}; }

void describe(TraceStep& step, const GenerateRequest& request, const Generation& result) {
  step.input = to_text(request.prompt);
  step.output = result.error.empty() ? result.text : "failed: " + result.error;
}

void describe(TraceStep& step, const ScoreRequest& request, const Scores& result) {
  step.input = to_text(request.prompt);
  std::vector<std::string> lines;
  lines.reserve(result.logprobs.size());
  for (std::size_t i = 0; i < result.logprobs.size(); ++i)
    lines.push_back(fmt::format("{:.2f} {}", result.logprobs[i], request.continuations[i]));
  step.output = result.error.empty() ? join(lines, "\n") : "failed: " + result.error;
}

void describe(TraceStep& step, const std::string& text, const std::vector<float>& vector) {
  step.input = text;
  step.output = fmt::format("{} numbers", vector.size());
}

}  // namespace

void Meter::add_call(TraceStep step) {
  const std::scoped_lock lock(mutex_);
  ++usage_.calls;
  usage_.prompt_tokens += step.prompt_tokens;
  usage_.generated_tokens += step.generated_tokens;
  if (tracing()) trace_->push_back(std::move(step));
}

void Meter::add(const Usage& usage) {
  const std::scoped_lock lock(mutex_);
  usage_.calls += usage.calls;
  usage_.prompt_tokens += usage.prompt_tokens;
  usage_.generated_tokens += usage.generated_tokens;
}

void Meter::set_model(std::string name) {
  const std::scoped_lock lock(mutex_);
  usage_.model = std::move(name);
}

Usage Meter::usage() const {
  const std::scoped_lock lock(mutex_);
  auto usage = usage_;
  usage.seconds = seconds_since(start_);
  return usage;
}

Model& MeteredModel::model() {
  const std::scoped_lock lock(mutex_);
  if (model_ == nullptr) {
    model_ = &open_();
    meter_.set_model(model_->name());
  }
  return *model_;
}

/// Each request of a batch is one call, with an equal share of the batch's time.
template <typename Request, typename Call>
auto MeteredModel::metered(const char* kind, std::span<const Request> requests, Call call) {
  if (before_batch_) before_batch_();
  auto& opened = model();
  const auto start = std::chrono::steady_clock::now();
  auto results = call(opened);
  const double seconds = seconds_since(start);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto tokens = tokens_of(results[i]);
    TraceStep step{.kind = kind,
                   .prompt_tokens = tokens.prompt,
                   .generated_tokens = tokens.generated,
                   .seconds = seconds / static_cast<double>(results.size())};
    if (meter_.tracing()) describe(step, requests[i], results[i]);
    meter_.add_call(std::move(step));
  }
  return results;
}

std::vector<Generation> MeteredModel::generate(std::span<const GenerateRequest> requests,
                                               Control& control) {
  return metered("generate", requests,
                 [&](Model& model) { return model.generate(requests, control); });
}

std::vector<Scores> MeteredModel::score(std::span<const ScoreRequest> requests, Control& control) {
  return metered("score", requests, [&](Model& model) { return model.score(requests, control); });
}

std::vector<std::vector<float>> MeteredModel::embed(std::span<const std::string> texts,
                                                    Control& control) {
  return metered("embed", texts, [&](Model& model) { return model.embed(texts, control); });
}

}  // namespace rowsight

#pragma once

#include <functional>
#include <mutex>

#include "model/model.h"

namespace rowsight {

/// A model whose replies and scores come from the test. It remembers every prompt, as text.
class ScriptedModel : public Model {
 public:
  std::function<std::string(const std::string& prompt)> reply = [](auto&) { return ""; };
  std::function<double(const std::string& prompt, const std::string& continuation)> logprob =
      [](auto&, auto&) { return -1.0; };
  /// A request fails with what this returns, unless that is empty.
  std::function<std::string(const std::string& prompt)> fault = [](auto&) { return ""; };
  bool likelihoods = true;
  int context = 8192;
  std::vector<std::string> prompts;

  std::string name() override { return "scripted"; }
  std::string identity() override { return "scripted"; }
  int context_tokens() override { return context; }
  int count_tokens(const std::string& text) override {
    return static_cast<int>((text.size() + 3) / 4);
  }
  bool scores_any_text() override { return likelihoods; }

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override {
    return each<Generation>(requests, control, [&](auto& result, auto&, auto& prompt) {
      result.text = reply(prompt);
      result.tokens.generated = count_tokens(result.text);
    });
  }

  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override {
    return each<Scores>(requests, control, [&](auto& result, auto& request, auto& prompt) {
      for (const auto& continuation : request.continuations)
        result.logprobs.push_back(logprob(prompt, continuation));
    });
  }

  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& /*control*/) override {
    return {texts.size(), {1.0F}};
  }

 private:
  template <typename Result, typename Request, typename Fill>
  std::vector<Result> each(std::span<const Request> requests, Control& control, Fill fill) {
    const std::scoped_lock lock(mutex_);
    std::vector<Result> results;
    for (const auto& request : requests) {
      control.throw_if_cancelled();
      const auto prompt = prompts.emplace_back(to_text(request.prompt));
      auto& result = results.emplace_back();
      result.tokens.prompt = count_tokens(prompt);
      result.error = fault(prompt);
      if (result.error.empty()) fill(result, request, prompt);
    }
    return results;
  }

  std::mutex mutex_;
};

}  // namespace rowsight

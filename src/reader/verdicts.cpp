#include <algorithm>
#include <cmath>

#include "reader/examiner.h"
#include "reader/prompts.h"

namespace rowsight {
namespace {

class VerdictExaminer : public Examiner {
 public:
  VerdictExaminer(Model& model, std::string question)
      : model_(model), question_(std::move(question)) {}

  std::vector<Reading> read(std::span<const std::string_view> passages, Control& control) override {
    std::vector<ScoreRequest> requests;
    for (const auto passage : passages) {
      const auto prompt = reading_prompt("verdict", passage, {{"question", question_}});
      requests.push_back({prompt, {as_reply(prompt, "Yes"), as_reply(prompt, "No")}});
    }
    std::vector<Reading> readings;
    for (const auto& scores : model_.score(requests, control)) {
      if (!scores.error.empty()) {
        readings.push_back({.error = scores.error});
        continue;
      }
      const double odds = scores.logprobs[0] - scores.logprobs[1];
      readings.push_back(std::isnan(odds) ? Reading{.error = "The model said neither yes nor no."}
                                          : Reading{.probability = 1 / (1 + std::exp(-odds))});
    }
    return readings;
  }

  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    return parts.empty() ? Reading{} : std::ranges::max(parts, {}, &Reading::probability);
  }

 private:
  Model& model_;
  std::string question_;
};

}  // namespace

std::unique_ptr<Examiner> make_verdict_examiner(Model& model, const ReadTask& task) {
  return std::make_unique<VerdictExaminer>(model, task.question);
}

}  // namespace rowsight

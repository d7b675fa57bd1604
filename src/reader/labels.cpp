#include <algorithm>
#include <cmath>
#include <map>

#include "reader/examiner.h"
#include "reader/passages.h"
#include "reader/prompts.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr auto no_label = "The model chose none of the labels.";

class LabelExaminer : public Examiner {
 public:
  LabelExaminer(Model& model, std::vector<std::string> labels)
      : model_(model), labels_(std::move(labels)) {}

  std::vector<Reading> read(std::span<const std::string_view> passages, Control& control) override {
    std::vector<Prompt> prompts;
    for (const auto passage : passages)
      prompts.push_back(reading_prompt("label", passage, {{"labels", join(labels_, "; ")}}));
    return model_.scores_any_text() ? by_likelihood(prompts, control) : by_reply(prompts, control);
  }

  /// The passages vote.
  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    if (parts.empty()) return {.probability = 1};
    std::map<std::string, double> votes;
    for (const auto& part : parts) votes[*part.text] += part.probability;
    const auto best = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
    return {.probability = best->second / static_cast<double>(parts.size()), .text = best->first};
  }

 private:
  std::vector<Reading> by_likelihood(std::span<const Prompt> prompts, Control& control) {
    std::vector<ScoreRequest> requests;
    for (const auto& prompt : prompts) {
      auto& request = requests.emplace_back(ScoreRequest{.prompt = prompt, .beam = 3});
      for (const auto& label : labels_) request.continuations.push_back(as_reply(prompt, label));
    }
    std::vector<Reading> readings;
    for (const auto& scores : model_.score(requests, control)) {
      auto& reading = readings.emplace_back(Reading{.error = scores.error});
      if (!scores.error.empty()) continue;
      const auto best = std::ranges::max_element(scores.logprobs);
      double total = 0;
      for (const double logprob : scores.logprobs) total += std::exp(logprob - *best);
      reading = {.probability = 1 / total, .text = labels_[best - scores.logprobs.begin()]};
    }
    return readings;
  }

  std::vector<Reading> by_reply(std::span<const Prompt> prompts, Control& control) {
    std::vector<GenerateRequest> requests;
    for (const auto& prompt : prompts) requests.push_back({.prompt = prompt, .max_tokens = 32});
    std::vector<Reading> readings;
    for (const auto& reply : model_.generate(requests, control)) {
      auto& reading = readings.emplace_back(Reading{.error = reply.error});
      if (!reply.error.empty()) continue;
      for (const auto& label : labels_)
        if (find_words(reply.text, label) && label.size() > reading.text.value_or("").size())
          reading = {.probability = 1, .text = label};
      if (!reading.text) reading.error = no_label;
    }
    return readings;
  }

  Model& model_;
  std::vector<std::string> labels_;
};

}  // namespace

std::unique_ptr<Examiner> make_label_examiner(Model& model, const ReadTask& task) {
  return std::make_unique<LabelExaminer>(model, task.labels);
}

}  // namespace rowsight

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>

#include "model/replies.h"
#include "reader/examiner.h"
#include "reader/passages.h"
#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// Labels whose beginning is less than a twentieth as likely as a whole one are not read on.
constexpr double beam = 3;
/// How much of its leaning is taken from a label. With all of it, a label such as "other", which
/// rightly wins for a text that says nothing, would only tie there.
constexpr double correction = 0.75;

std::string listed(const std::vector<std::string>& labels) {
  return "\"" + join(labels, "\", \"") + "\"";
}

std::string question_for(const std::vector<std::string>& labels) {
  return make_prompt("read/label_question", {{"labels", listed(labels)}}).messages.front().text;
}

class LabelExaminer : public Examiner {
 public:
  LabelExaminer(Interview& interview, const std::vector<std::string>& labels)
      : interview_(interview), labels_(labels), question_(question_for(labels)) {}

  std::vector<Reading> read(Passages passages) override {
    return interview_.model().scores_any_text() ? by_likelihood(passages) : by_reply(passages);
  }

  /// The passages vote.
  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    if (parts.empty()) return {.probability = 1};
    std::map<std::string, double> votes;
    for (const auto& part : parts) votes[*part.text] += part.probability;
    const auto best = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
    return {.probability = best->second / static_cast<double>(parts.size()), .text = best->first};
  }

  std::string_view quote(std::string_view passage, const Reading& reading) override {
    return sentence_like(passage, reading.text.value_or(""));
  }

 private:
  /// The closing quotation mark keeps a label from scoring for a longer one that begins like it.
  [[nodiscard]] ScoreRequest request_for(std::string_view passage) const {
    ScoreRequest request{
        .prompt = is_long(passage)
                      ? interview_.prompt(passage, question_)
                      : interview_.prompt_from("short_label", {{"labels", listed(labels_)},
                                                               {"text", std::string(passage)}})};
    request.prompt.reply_start += " \"";
    for (const auto& label : labels_) {
      const bool begins_another = std::ranges::any_of(
          labels_, [&](auto& other) { return other != label && other.starts_with(label); });
      request.continuations.push_back(begins_another || label.empty() ? label + "\"" : label);
    }
    return request;
  }

  /// What to take from each label's log-probability. A short text says so little that the model's
  /// leaning, above all to the first label, would decide; texts that say nothing show it.
  std::vector<double> handicaps(std::string_view passage) {
    if (is_long(passage)) return std::vector<double>(labels_.size());
    if (!short_handicaps_.empty()) return short_handicaps_;
    const std::array<std::string_view, 2> texts = {
        trim(resource("prompts/read/unrelated_text.txt")), "N/A"};
    std::vector<double> sums(labels_.size());
    for (const auto text : texts) {
      const auto logprobs = interview_.anchor(request_for(text));
      for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += correction * logprobs[i] / texts.size();
    }
    return short_handicaps_ = std::move(sums);
  }

  std::vector<Reading> by_likelihood(Passages passages) {
    std::vector<ScoreRequest> requests;
    for (const auto passage : passages) {
      const auto [least, most] = std::ranges::minmax(handicaps(passage));
      requests.emplace_back(request_for(passage)).beam = beam + most - least;
    }
    std::vector<Reading> readings;
    for (auto& scores : interview_.model().score(requests, interview_.control())) {
      const auto handicap = handicaps(passages[readings.size()]);
      auto& reading = readings.emplace_back(Reading{.error = scores.error});
      if (!scores.error.empty()) continue;
      std::ranges::transform(scores.logprobs, handicap, scores.logprobs.begin(), std::minus());
      const auto chances = softmax(scores.logprobs);
      const auto best = std::ranges::max_element(chances);
      reading = {.probability = *best, .text = labels_[best - chances.begin()]};
    }
    return readings;
  }

  /// The label that the reply spells or, failing that, the longest that it holds.
  [[nodiscard]] std::optional<std::string> label_in(const std::string& reply) const {
    if (std::ranges::find(labels_, reply) != labels_.end()) return reply;
    std::optional<std::string> best;
    for (const auto& label : labels_)
      if (find_words(reply, label) && (!best || label.size() > best->size())) best = label;
    return best;
  }

  std::vector<Reading> by_reply(Passages passages) {
    constexpr int spare_tokens = 8;
    const auto longest = std::ranges::max(labels_, {}, &std::string::size);
    const int max_tokens = interview_.model().count_tokens(longest) + spare_tokens;
    std::vector<Reading> readings;
    for (const auto& reply : interview_.copy(passages, question_, max_tokens, true)) {
      auto& reading = readings.emplace_back(Reading{.error = reply.error});
      if (!reply.error.empty()) continue;
      if (const auto label = label_in(reply.text))
        reading = {.probability = std::isnan(reply.logprob) ? 1 : std::exp(reply.logprob),
                   .text = label};
      else
        reading.error = "The model chose none of the labels.";
    }
    return readings;
  }

  Interview& interview_;
  std::vector<std::string> labels_;
  std::string question_;
  std::vector<double> short_handicaps_;
};

}  // namespace

std::unique_ptr<Examiner> make_label_examiner(Interview& interview, const ReadTask& task) {
  return std::make_unique<LabelExaminer>(interview, task.labels);
}

}  // namespace rowsight

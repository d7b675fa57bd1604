#include <algorithm>
#include <cmath>

#include "reader/examiner.h"
#include "reader/passages.h"
#include "reader/prompts.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

class SpanExaminer : public Examiner {
 public:
  SpanExaminer(Model& model, ReadTask task) : model_(model), task_(std::move(task)) {}

  std::vector<Reading> read(std::span<const std::string_view> passages, Control& control) override {
    std::vector<GenerateRequest> requests;
    for (const auto passage : passages)
      requests.push_back({.prompt = reading_prompt("span", passage, {{"question", task_.question}}),
                          .max_tokens = 32,
                          .stop = {"\n"},
                          .draft_source = std::string(passage)});
    const auto replies = model_.generate(requests, control);
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      auto& reading = readings.emplace_back(Reading{.error = replies[i].error});
      if (!reading.error.empty()) continue;
      reading.probability = std::isnan(replies[i].logprob) ? 1 : std::exp(replies[i].logprob);
      const auto span = find_words(passages[i], trim(replies[i].text));
      if (!span) continue;
      if (task_.kind == ReadKind::number) reading.number = parse_number(*span);
      if (task_.kind == ReadKind::extract || reading.number) reading.text = *span;
    }
    return readings;
  }

  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    if (parts.empty()) return {.probability = 1};
    return std::ranges::max(parts, {}, [](const Reading& part) {
      return std::pair(part.text.has_value(), part.probability);
    });
  }

 private:
  Model& model_;
  ReadTask task_;
};

}  // namespace

std::unique_ptr<Examiner> make_span_examiner(Model& model, const ReadTask& task) {
  return std::make_unique<SpanExaminer>(model, task);
}

}  // namespace rowsight

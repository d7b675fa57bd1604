#include <algorithm>
#include <cmath>
#include <numeric>

#include "reader/calibration.h"
#include "reader/examiner.h"
#include "reader/passages.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr Choice yes_or_no{" Yes", " No"};
constexpr double short_line = 0.4;
/// A verdict less sure than this gets a second look.
constexpr double sure_enough = 0.75;

/// The sentence of a long text that speaks most for a "yes", judged on its own.
struct Evidence {
  std::string_view sentence;
  Odds margin;
};

class VerdictExaminer : public Examiner {
 public:
  VerdictExaminer(Interview& interview, std::string_view wording)
      : interview_(interview), wording_(trim(wording)) {}

  std::vector<Reading> read(Passages passages) override {
    prepare();
    auto margins = margins_of(passages);
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      auto& margin = margins[i];
      if (margin.error.empty() && is_long(passages[i]) &&
          chance_from(std::abs(margin.value)) < sure_enough) {
        const auto second = best_evidence(passages[i]).margin;
        margin = {std::midpoint(margin.value, second.value), second.error};
      }
      readings.push_back(margin.error.empty() ? Reading{.probability = chance_from(margin.value)}
                                              : Reading{.error = margin.error});
    }
    return readings;
  }

  /// A text says what any part of it says.
  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    return parts.empty() ? Reading{} : std::ranges::max(parts, {}, &Reading::probability);
  }

  std::string_view quote(std::string_view passage, const Reading& reading) override {
    const auto likeliest = sentence_like(passage, wording_);
    if (reading.probability <= 0.5) return likeliest;
    prepare();
    const bool is_enough = chance_from(margins_of({&likeliest, 1}).front().value) >= sure_enough;
    return is_enough ? likeliest : best_evidence(passage).sentence;
  }

 private:
  void prepare() {
    if (calibration_) return;
    question_ = wording_;
    if (wording_.find('?') == std::string::npos) {
      const auto rewritten = interview_.rewrite("as_question", wording_, "\n");
      if (rewritten.ends_with('?')) question_ = rewritten;
    }
    const auto statements = split(interview_.rewrite("statements", question_, "\n\n"), "\nNo:");
    if (statements.size() != 2) {
      calibration_.emplace();
      return;
    }
    const std::vector<std::string> texts = {std::string(trim(statements[0])),
                                            std::string(trim(statements[1])), question_};
    const auto odds = interview_.anchors(texts, question_, yes_or_no);
    calibration_.emplace(odds[0], odds[1], odds[2], short_line);
  }

  std::vector<Odds> margins_of(Passages passages) {
    auto odds = interview_.odds(passages, question_, yes_or_no);
    for (std::size_t i = 0; i < passages.size(); ++i)
      odds[i].value = calibration_->margin(passages[i], odds[i].value);
    return odds;
  }

  /// Tries the key sentences and the one to which the model points. The best of several has the
  /// same edge as a long text, so it is held to the same line.
  Evidence best_evidence(std::string_view passage) {
    auto sentences = key_sentences(passage, question_);
    const auto pointer = interview_.point(passage, question_, "Yes");
    if (!pointer.error.empty()) return {sentences.front(), {.error = pointer.error}};
    const auto pointed = sentence_like(passage, pointer.text);
    if (std::ranges::find(sentences, pointed) == sentences.end()) sentences.push_back(pointed);
    const auto odds = interview_.odds(sentences, question_, yes_or_no);
    const auto best = std::ranges::max_element(
        odds, {}, [](const Odds& one) { return std::pair(!one.error.empty(), one.value); });
    return {sentences[best - odds.begin()],
            {calibration_->margin(passage, best->value), best->error}};
  }

  Interview& interview_;
  std::string wording_;   ///< The user's: a question or a claim.
  std::string question_;  ///< Set with `calibration_`.
  std::optional<Calibration> calibration_;
};

}  // namespace

std::unique_ptr<Examiner> make_verdict_examiner(Interview& interview, const ReadTask& task) {
  return std::make_unique<VerdictExaminer>(interview, task.question);
}

}  // namespace rowsight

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
/// A verdict less sure than this gets a second look. Surer ones lose by it as often as they gain.
constexpr double doubtful = 0.62;
/// A sentence that says yes this surely is the quote.
constexpr double sure_enough = 0.75;

/// The odds that speak most for a "yes", or a failure.
auto strongest(std::span<const Odds> odds) {
  return std::ranges::max_element(
      odds, {}, [](const Odds& one) { return std::pair(!one.error.empty(), one.value); });
}

class VerdictExaminer : public Examiner {
 public:
  VerdictExaminer(Interview& interview, std::string_view wording)
      : interview_(interview), wording_(trim(wording)) {}

  std::vector<Reading> read(Passages passages) override {
    prepare();
    auto margins = margins_of(passages);
    look_again(passages, margins);
    std::vector<Reading> readings;
    readings.reserve(margins.size());
    for (const auto& margin : margins)
      readings.push_back(margin.error.empty() ? Reading{.probability = chance_from(margin.value)}
                                              : Reading{.error = margin.error});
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
    return is_enough ? likeliest : best_evidence(passage);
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

  /// Averages each doubtful long passage with the best of its key sentences, read alone. The best
  /// of several has the same edge as a long text, so it is held to the same line.
  void look_again(Passages passages, std::span<Odds> margins) {
    std::vector<std::string_view> sentences;
    std::vector<std::size_t> counts(passages.size());
    for (std::size_t i = 0; i < passages.size(); ++i) {
      if (!margins[i].error.empty() || !is_long(passages[i]) ||
          chance_from(std::abs(margins[i].value)) >= doubtful)
        continue;
      const auto own = key_sentences(passages[i], question_);
      sentences.insert(sentences.end(), own.begin(), own.end());
      counts[i] = own.size();
    }
    if (sentences.empty()) return;
    const auto odds = interview_.odds(sentences, question_, yes_or_no);
    std::span rest(odds);
    for (std::size_t i = 0; i < passages.size(); rest = rest.subspan(counts[i++])) {
      if (counts[i] == 0) continue;
      const auto best = *strongest(rest.first(counts[i]));
      margins[i] = {std::midpoint(margins[i].value, calibration_->margin(passages[i], best.value)),
                    best.error};
    }
  }

  /// Of the key sentences and the one to which the model points, that which says yes most surely.
  std::string_view best_evidence(std::string_view passage) {
    auto sentences = key_sentences(passage, question_);
    const auto pointer = interview_.point(passage, question_, "Yes");
    if (!pointer.error.empty()) return sentences.front();
    const auto pointed = sentence_like(passage, pointer.text);
    if (std::ranges::find(sentences, pointed) == sentences.end()) sentences.push_back(pointed);
    const auto odds = interview_.odds(sentences, question_, yes_or_no);
    const std::span all(odds);
    return sentences[strongest(all) - all.begin()];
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

#include <algorithm>
#include <cmath>

#include "reader/calibration.h"
#include "reader/examiner.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr Choice quote_or_not{" \"", " Not"};
constexpr std::string_view not_stated = "not stated";
constexpr int most_span_tokens = 48;
/// A span of a long text that is less sure than this gets a second look.
constexpr double sure_enough = 0.75;

/// A reading, and where its span lies in the passage.
struct Found {
  Reading reading;
  std::string_view span;
};

/// The part of the passage that a reply copies: all of the reply or, if it strays, at least half.
std::optional<std::string_view> copied_part(std::string_view passage, std::string_view reply) {
  if (ascii_lower(reply).starts_with(not_stated)) return std::nullopt;
  if (const auto whole = find_words(passage, reply)) return whole;
  const auto run = longest_common_words(passage, reply);
  if (run.empty() || 2 * word_spans(run).size() < word_spans(reply).size()) return std::nullopt;
  return run;
}

/// The number that the span names, as the passage has it: a span may leave out "-" or "million".
std::optional<NumberInText> number_at(std::string_view passage, std::string_view span) {
  const auto begin = static_cast<std::size_t>(span.data() - passage.data());
  std::optional<NumberInText> ordinal;
  for (const auto& number : find_numbers(passage)) {
    if (number.offset + number.size <= begin || number.offset >= begin + span.size()) continue;
    if (!number.ordinal) return number;
    if (!ordinal) ordinal = number;
  }
  return ordinal;
}

/// The number in the passage that has the same value as the reply's: "7" for "seven".
std::optional<NumberInText> same_number(std::string_view passage, std::string_view reply) {
  const auto wanted = parse_number(reply);
  for (const auto& number : find_numbers(passage))
    if (number.value == wanted) return number;
  return std::nullopt;
}

class SpanExaminer : public Examiner {
 public:
  SpanExaminer(Interview& interview, const ReadTask& task)
      : interview_(interview),
        question_(trim(task.question)),
        wants_number_(task.kind == ReadKind::number) {}

  std::vector<Reading> read(Passages passages) override {
    prepare();
    const auto found = find_in(passages);
    std::vector<Reading> readings;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      const auto& first = found[i].reading;
      const bool doubtful = first.error.empty() && first.probability < sure_enough;
      readings.push_back(doubtful && is_long(passages[i]) ? second_look(passages[i], found[i])
                                                          : first);
    }
    return readings;
  }

  [[nodiscard]] Reading combine(std::span<const Reading> parts) const override {
    if (parts.empty()) return {.probability = 1};
    return std::ranges::max(parts, {}, [](const Reading& part) {
      return std::tuple(!part.error.empty(), part.text.has_value(), part.probability);
    });
  }

  std::string_view quote(std::string_view passage, const Reading& reading) override {
    if (!reading.text) return sentence_like(passage, question_);
    const auto span = find_words(passage, *reading.text, question_);
    return span ? sentences_around(passage, *span) : sentence_like(passage, *reading.text);
  }

 private:
  void prepare() {
    if (calibration_) return;
    const std::vector<std::string> texts = {
        interview_.rewrite("made_up_answer", question_, "\n"),
        std::string(trim(resource("prompts/read/unrelated_text.txt"))), question_};
    const auto odds = interview_.anchors(texts, question_, quote_or_not);
    calibration_.emplace(odds[0], odds[1], odds[2]);
  }

  /// The chance that each passage answers the question. Without anchors, the model is left to say
  /// in its reply when one does not.
  std::vector<Found> screen(Passages passages) {
    std::vector<Found> found(passages.size(), {{.probability = 1}});
    if (!calibration_->is_anchored()) return found;
    const auto odds = interview_.odds(passages, question_, quote_or_not);
    for (std::size_t i = 0; i < passages.size(); ++i) {
      if (odds[i].error.empty())
        found[i].reading.probability =
            chance_from(calibration_->margin(passages[i], odds[i].value));
      else
        found[i].reading = {.error = odds[i].error};
    }
    return found;
  }

  std::vector<Found> find_in(Passages passages) {
    auto found = screen(passages);
    std::vector<std::size_t> answering;
    std::vector<std::string_view> to_copy;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      auto& reading = found[i].reading;
      const bool hopeless = wants_number_ && !parse_number(passages[i]);
      if (reading.probability > 0.5 && !hopeless) {
        answering.push_back(i);
        to_copy.push_back(passages[i]);
      } else if (reading.error.empty()) {
        reading.probability = hopeless ? 1 : 1 - reading.probability;
      }
    }
    const auto replies =
        interview_.copy(to_copy, question_, most_span_tokens, calibration_->is_anchored());
    for (std::size_t i = 0; i < replies.size(); ++i)
      found[answering[i]] = locate(to_copy[i], replies[i], found[answering[i]].reading.probability);
    return found;
  }

  [[nodiscard]] Found locate(std::string_view passage, const Generation& reply,
                             double chance) const {
    if (!reply.error.empty()) return {{.error = reply.error}};
    auto span = copied_part(passage, reply.text);
    std::optional<NumberInText> number;
    if (wants_number_) {
      number = span ? number_at(passage, *span) : same_number(passage, reply.text);
      if (span && find_numbers(*span).size() > 1) chance /= 2;
      span = number ? std::optional(passage.substr(number->offset, number->size)) : std::nullopt;
    }
    if (!span) return {{.probability = 0.5}};
    if (!std::isnan(reply.logprob)) chance *= std::exp(reply.logprob);
    Found found{{.probability = chance, .text = std::string(*span)}, *span};
    if (number) found.reading.number = number->value;
    return found;
  }

  /// Among a long text's many names and numbers, a small model often takes a neighbour of the
  /// right one. So the likeliest sentences are read one by one, and the surest answer wins.
  Reading second_look(std::string_view passage, const Found& first) {
    std::vector<std::string_view> sentences = {sentences_of(passage).front(),
                                               sentence_like(passage, question_)};
    if (first.reading.text) sentences.push_back(sentences_around(passage, first.span));
    std::ranges::sort(sentences);
    sentences.erase(std::ranges::unique(sentences).begin(), sentences.end());
    std::vector<Reading> readings = {first.reading};
    for (const auto& [reading, span] : find_in(sentences))
      if (first.reading.text || !reading.error.empty() || reading.probability >= sure_enough)
        readings.push_back(reading);
    return combine(readings);
  }

  Interview& interview_;
  std::string question_;
  bool wants_number_;
  std::optional<Calibration> calibration_;
};

}  // namespace

std::unique_ptr<Examiner> make_span_examiner(Interview& interview, const ReadTask& task) {
  return std::make_unique<SpanExaminer>(interview, task);
}

}  // namespace rowsight

#include <algorithm>
#include <array>
#include <cmath>

#include "reader/calibration.h"
#include "reader/examiner.h"
#include "reader/passages.h"
#include "util/number.h"
#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr Choice quote_or_not{.wanted = " \"", .other = " Not", .goes_on = true};
constexpr std::string_view not_stated = "not stated";
constexpr int most_span_tokens = 48;
/// Lower than for a verdict, since a span that is not there also fails to be copied.
constexpr double short_line = 1.0 / 3;
/// A reading that is less sure than this gets a second look.
constexpr double sure_enough = 0.75;

/// One passage on its way to a reading.
struct Search {
  std::string_view passage;
  double answers = 1;  ///< The chance that the passage answers the question at all.
  Reading reading;
  std::string_view span;  ///< Where `reading.text` lies in the passage.

  [[nodiscard]] bool failed() const { return !reading.error.empty(); }
};

/// The part of the passage that a reply copies: all of the reply or, if it strays, at least half.
std::optional<std::string_view> copied_part(std::string_view passage, std::string_view reply) {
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

/// "12" and "12 crates" are; "12-10" and "Route 12" are not.
bool is_one_amount(std::string_view reply) {
  const auto numbers = find_numbers(reply);
  return numbers.size() == 1 && numbers.front().offset == 0;
}

class SpanExaminer : public Examiner {
 public:
  SpanExaminer(Interview& interview, const ReadTask& task)
      : interview_(interview),
        question_(trim(task.question)),
        wants_number_(task.kind == ReadKind::number) {}

  std::vector<Reading> read(Passages passages) override {
    prepare();
    auto searches = screen(passages);
    copy_spans(searches);
    look_again(searches);
    std::vector<Reading> readings(searches.size());
    std::ranges::transform(searches, readings.begin(), &Search::reading);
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
    calibration_.emplace(odds[0], odds[1], odds[2], short_line);
  }

  /// Without anchors, the model is left to say in its reply when a passage does not answer.
  std::vector<Search> screen(Passages passages) {
    std::vector<Search> searches;
    for (const auto passage : passages) searches.push_back({passage});
    if (!calibration_->is_anchored()) return searches;
    const auto odds = interview_.odds(passages, question_, quote_or_not);
    for (std::size_t i = 0; i < passages.size(); ++i) {
      searches[i].answers = chance_from(calibration_->margin(passages[i], odds[i].value));
      searches[i].reading.error = odds[i].error;
    }
    return searches;
  }

  void copy_spans(std::span<Search> searches) {
    std::vector<Search*> answering;
    std::vector<std::string_view> passages;
    for (auto& search : searches) {
      if (search.failed()) continue;
      if (wants_number_ && !parse_number(search.passage)) search.answers = 0;
      search.reading.probability = 1 - search.answers;
      if (search.answers <= 1 - sure_enough) continue;
      answering.push_back(&search);
      passages.push_back(search.passage);
    }
    const auto replies =
        interview_.copy(passages, question_, most_span_tokens, calibration_->is_anchored());
    for (std::size_t i = 0; i < replies.size(); ++i) locate(replies[i], *answering[i]);
  }

  void locate(const Generation& reply, Search& search) const {
    if (!reply.error.empty()) {
      search.reading = {.error = reply.error};
      return;
    }
    const double sureness = std::isnan(reply.logprob) ? 1 : std::exp(reply.logprob);
    // A passage just below the line counts only if the model copies from it without hesitating.
    // A long one offers more ways to begin, so it hesitates more.
    if (search.answers <= 0.5 && sureness < (is_long(search.passage) ? 0.6 : sure_enough)) return;
    double chance = search.answers * sureness;
    if (ascii_lower(reply.text).starts_with(not_stated)) {
      search.reading.probability = chance;
      return;
    }
    auto span = copied_part(search.passage, reply.text);
    if (wants_number_) {
      const auto number =
          span ? number_at(search.passage, *span) : same_number(search.passage, reply.text);
      if (!number) return;
      if (!is_one_amount(reply.text)) chance /= 2;
      span = search.passage.substr(number->offset, number->size);
      search.reading.number = number->value;
    }
    if (!span) return;
    search.span = *span;
    search.reading.text = *span;
    search.reading.probability = chance;
  }

  /// Among a long text's many names and numbers, a small model often takes a neighbour of the
  /// right one. So the likeliest sentence is read alone, and the surer answer wins.
  void look_again(std::span<Search> searches) {
    std::vector<Search*> doubtful;
    std::vector<Search> seconds;
    for (auto& search : searches) {
      if (search.failed() || !is_long(search.passage) || search.reading.probability >= sure_enough)
        continue;
      doubtful.push_back(&search);
      seconds.push_back(likeliest_sentence(search));
    }
    copy_spans(seconds);
    for (std::size_t i = 0; i < seconds.size(); ++i) {
      auto& first = *doubtful[i];
      const auto& second = seconds[i].reading;
      const bool counts = first.answers > 0.5 || second.probability >= sure_enough;
      if (counts || seconds[i].failed()) first.reading = combine(std::array{first.reading, second});
    }
  }

  Search likeliest_sentence(const Search& first) {
    auto sentences = key_sentences(first.passage, question_);
    if (first.reading.text) {
      const auto around = sentences_around(first.passage, first.span);
      if (std::ranges::find(sentences, around) == sentences.end()) sentences.push_back(around);
    }
    return std::ranges::max(screen(sentences), {}, [](const Search& search) {
      return std::pair(search.failed(), search.answers);
    });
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

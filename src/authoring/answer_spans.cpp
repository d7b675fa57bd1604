#include "authoring/answer_spans.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

#include "profile/words.h"
#include "util/number.h"

namespace rowsight::authoring {
namespace {

constexpr std::size_t most_words = 4;

/// A sentence as words, and what lies between them.
class Sentence {
 public:
  explicit Sentence(std::string_view text) : text_(text), words_(words_of(text)) {}

  /// "Utah Jazz", "University of Tarnow". A capital alone may only open the sentence.
  void add_names(std::vector<AnswerSpan>& spans) const {
    for (std::size_t first = 0, end = 0; first < words_.size(); first = std::max(end, first + 1)) {
      if (!names(first)) continue;
      for (end = first + 1; joins(end);) {
        const bool bridges = words_[end].text == "of" && joins(end + 1) && names(end + 1);
        if (!bridges && !names(end)) break;
        end += bridges ? 2 : 1;
      }
      const bool in_brackets = words_[first].begin > 0 && text_[words_[first].begin - 1] == '(';
      const bool is_acronym =
          std::ranges::none_of(part(first, end), [](char c) { return c >= 'a' && c <= 'z'; });
      if (end > 1 && end - first <= most_words && !in_brackets && !is_acronym)
        spans.push_back({part(first, end)});
    }
  }

  void add_phrases(std::vector<AnswerSpan>& spans) const {
    static const std::set<std::string> leads = {"in",   "on",    "for",     "by",  "with",
                                                "from", "using", "through", "via", "called",
                                                "of",   "a",     "an"};
    for (std::size_t lead = 0; lead + 1 < words_.size(); ++lead) {
      if (!leads.contains(words_[lead].text) || text_[words_[lead].end] != ' ') continue;
      auto first = lead + 1;
      while (joins(first) && is_function_word(words_[first]) && !leads.contains(words_[first].text))
        ++first;
      auto end = first;
      while (joins(end) && !is_function_word(words_[end]) && !leads.contains(words_[end].text))
        ++end;
      if (end - first < 2 || end - first > most_words) continue;
      const auto& head = words_[end - 1];
      const bool may_be_noun = !is_number(head) && !names(end - 1) && !head.text.ends_with("ly") &&
                               !head.text.ends_with("ed") && !head.text.ends_with("ing");
      if (may_be_noun && (!joins(end) || (words_[end].text != "and" && words_[end].text != "or")))
        spans.push_back({part(first, end), "What kind of " + head.text});
    }
  }

 private:
  [[nodiscard]] std::string_view part(std::size_t first, std::size_t end) const {
    return text_.substr(words_[first].begin, words_[end - 1].end - words_[first].begin);
  }

  [[nodiscard]] bool names(std::size_t word) const {
    return is_capital(part(word, word + 1)) && !is_function_word(words_[word]);
  }

  /// Whether there is such a word, with no punctuation before it.
  [[nodiscard]] bool joins(std::size_t word) const {
    if (word >= words_.size()) return false;
    const auto gap = text_.substr(words_[word - 1].end, words_[word].begin - words_[word - 1].end);
    return gap == " " || gap == "-";
  }

  std::string_view text_;
  std::vector<Word> words_;
};

}  // namespace

bool is_capital(std::string_view word) {
  return std::isupper(static_cast<unsigned char>(word[0])) != 0;
}

std::vector<AnswerSpan> answer_spans(std::string_view sentence) {
  std::vector<AnswerSpan> spans;
  // Not the halves of a score, the numbers of a list, or the "one" of "one of them".
  for (const auto& [offset, size, value, ordinal] : find_numbers(sentence)) {
    const bool is_free = offset > 0 && sentence[offset - 1] == ' ' &&
                         sentence.substr(offset + size).starts_with(' ');
    const auto number = sentence.substr(offset, size);
    const auto next = words_of(sentence.substr(offset + size, 30));
    const bool counts = !next.empty() && next[0].text.ends_with('s') && !is_function_word(next[0]);
    if (is_free && !ordinal && value != 1) spans.push_back({number, counts ? "How many" : ""});
  }
  const Sentence words(sentence);
  words.add_names(spans);
  if (spans.size() < 2) words.add_phrases(spans);
  return spans;
}

}  // namespace rowsight::authoring

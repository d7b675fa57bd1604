#include "methods/follow_up/pronouns.h"

#include <algorithm>

namespace rowsight::follow_up {
namespace {

class Finder {
 public:
  Finder(const Grounding& grounding, const Cues& cues)
      : grounding_(grounding), words_(grounding.question.words), cues_(cues) {}

  [[nodiscard]] Reference at(std::size_t word) const {
    if (cues_.used[word] || grounding_.uses[word].kind == "value") return {};
    if (const auto phrase = cues_.at(word, "demonstrative")) return demonstrative(*phrase);
    const Reference one{Pronoun::singular, WordSet().set(word)};
    if (words_[word].text == "there") return is_place(word) ? one : Reference{};
    const bool plural = is(word, "plural pronoun");
    if ((!plural && !is(word, "singular pronoun")) || grounding_.question.capitalised(word) ||
        (words_[word].text == "it" && is(word + 1, "describing")) || has_antecedent(word))
      return {};
    return {plural ? Pronoun::plural : Pronoun::singular, one.words};
  }

 private:
  [[nodiscard]] bool is(std::size_t word, std::string_view cue_class) const {
    return cues_.at(word, cue_class).has_value();
  }

  [[nodiscard]] bool is_noun(std::size_t word) const {
    const auto kind = grounding_.uses[word].kind;
    return !cues_.used[word] && kind != "function" && kind != "cue" && kind != "light" &&
           kind != "number" && !is(word, "show") && !is(word, "sort") && !is(word, "split") &&
           !is(word, "compare");
  }

  template <typename Test>
  [[nodiscard]] static bool any_before(std::size_t end, Test test) {
    for (std::size_t word = 0; word < end; ++word)
      if (test(word)) return true;
    return false;
  }

  [[nodiscard]] bool has_antecedent(std::size_t word) const {
    const auto noun = [&](std::size_t other) { return is_noun(other); };
    const auto in_second_clause = any_before(
        word, [&](std::size_t other) { return is(other, "clause") && any_before(other, noun); });
    if (in_second_clause || words_[word - (word > 0 ? 1 : 0)].text == "who") return true;
    const auto& text = words_[word].text;
    if (text == "they" || text == "he" || text == "she")
      return any_before(word, noun) && !is(word - 1, "auxiliary");
    if (!is(word, "possessive")) return word > 0 && words_[word - 1].text == "between";
    const bool asks_who = grounding_.question.asks == "who" && !is(word - 1, "auxiliary");
    return asks_who || (any_before(word, noun) && words_[word - 1].stem != "do" &&
                        words_[word - 1].text != "did" && words_[word - 1].text != "of");
  }

  [[nodiscard]] bool is_place(std::size_t word) const {
    const auto be = [&](std::size_t other) { return is(other, "auxiliary"); };
    const auto names_place = [&](std::size_t other) {
      return grounding_.question.capitalised(other);
    };
    const bool ends = word + 1 == words_.size() || words_[word + 1].text == "in";
    return ends && !be(word - 1) && !be(word + 1) && !any_before(word, names_place);
  }

  [[nodiscard]] Reference demonstrative(Phrase phrase) const {
    const auto& text = words_[phrase.begin].text;
    const bool plural = text == "those" || text == "these";
    const auto next = phrase.end;
    if (plural &&
        (is(next, "relative") || (is(next, "describing") && !is(phrase.begin - 1, "within"))))
      return {};
    const auto kind = next < words_.size() ? grounding_.uses[next].kind : "function";
    const auto* cue = grounding_.question.cue_at(next);
    const bool period = cue != nullptr && (cue->is("year") || cue->is("month") || cue->is("day"));
    const bool has_noun = (kind == "topic" || kind == "field" || period || is(next, "rows")) &&
                          !is(next, "auxiliary") && (plural || !words_[next].text.ends_with("ed"));
    if (plural)
      return {Pronoun::plural, Phrase{phrase.begin, next + (kind == "topic" ? 1 : 0)}.words(),
              has_noun};
    // "This year" is no pronoun, nor is the "that" of "orders that came late".
    const bool after_noun =
        phrase.begin > 0 &&
        (is_noun(phrase.begin - 1) || (phrase.begin > 2 && is(phrase.begin - 1, "count")));
    if (text == "this" ? next < words_.size() && kind != "function" : after_noun) return {};
    if (text == "the" &&
        (!has_noun || any_before(phrase.begin, [&](auto w) { return is_noun(w); })))
      return {};
    const bool opens_clause = any_before(phrase.begin, [&](auto w) { return is_noun(w); }) &&
                              next < words_.size() && !is(next, "preposition") &&
                              !is(phrase.begin - 1, "auxiliary");
    if (!has_noun && opens_clause) return {};
    return {Pronoun::singular, Phrase{phrase.begin, next + (has_noun ? 1 : 0)}.words(), has_noun};
  }

  const Grounding& grounding_;
  const std::vector<Word>& words_;
  const Cues& cues_;
};

}  // namespace

Reference find_reference(const Grounding& grounding, const Cues& cues) {
  const Finder finder(grounding, cues);
  for (std::size_t word = 0; word < grounding.question.words.size(); ++word)
    if (const auto reference = finder.at(word); reference.pronoun != Pronoun::none)
      return reference;
  return {};
}

}  // namespace rowsight::follow_up

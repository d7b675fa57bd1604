#include "authoring/paraphrase.h"

#include <algorithm>
#include <cctype>

#include "profile/words.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight::authoring {
namespace {

/// Natural wording needs a verb or two; more would be a further condition.
constexpr std::size_t most_new_words = 1;

struct Phrase {
  std::vector<Word> words;
  std::string mark;   ///< Empty for one that may come and go.
  bool exact = true;  ///< Whether other forms of its words do not count.
};

std::vector<Phrase> phrases_for(const Draft& draft) {
  std::vector<Phrase> phrases;
  for (const auto& term : draft.terms) {
    const auto mark =
        term.optional ? "" : (term.is_value ? "value " : "column ") + term.spellings[0];
    for (const auto& spelling : term.spellings)
      phrases.push_back({words_of(spelling), mark, term.is_value});
  }
  for (const auto& line : resource_table("src/authoring/cues.tsv")) {
    const bool is_filler = line[0] == "filler";
    for (const auto& cue : split(line.at(1), ","))
      phrases.push_back({words_of(cue), is_filler ? "" : "cue " + line[0], !is_filler});
  }
  std::erase_if(phrases, [](const Phrase& phrase) { return phrase.words.empty(); });
  std::ranges::stable_sort(phrases, std::greater(),
                           [](const Phrase& phrase) { return phrase.words.size(); });
  return phrases;
}

bool opens(std::span<const Word> words, const Phrase& phrase) {
  const auto alike = [&](const Word& a, const Word& b) {
    return phrase.exact && !is_number(a) ? a.text == b.text : a.stem == b.stem;
  };
  return words.size() >= phrase.words.size() &&
         std::ranges::equal(words.first(phrase.words.size()), phrase.words, alike);
}

/// The value that capitals such as "NYC" stand for: they begin with its initials.
const Phrase* abbreviated(std::string_view written, const std::vector<Phrase>& phrases) {
  if (!std::ranges::all_of(written, [](unsigned char c) { return std::isupper(c) != 0; }))
    return nullptr;
  const auto found = std::ranges::find_if(phrases, [&](const Phrase& phrase) {
    std::string initials;
    for (const auto& word : phrase.words)
      if (!is_function_word(word)) initials += word.text.front();
    return phrase.mark.starts_with("value") && initials.size() > 1 &&
           written.size() <= initials.size() + 1 && ascii_lower(written).starts_with(initials);
  });
  return found == phrases.end() ? nullptr : &*found;
}

struct Outline {
  std::vector<std::string> marks;
  std::set<std::string> other_words;
  std::set<std::string> qualifiers;  ///< Those of them that stand right before a column's name.
};

Outline outline_of(const std::string& text, const std::vector<Phrase>& phrases) {
  const auto all = words_of(text);
  Outline outline;
  for (std::span<const Word> words(all); !words.empty();) {
    const auto& word = words.front();
    const auto written = std::string_view(text).substr(word.begin, word.end - word.begin);
    const auto phrase =
        std::ranges::find_if(phrases, [&](const Phrase& one) { return opens(words, one); });
    const bool is_capital = std::isupper(static_cast<unsigned char>(written[0])) != 0;
    if (phrase != phrases.end()) {
      if (!phrase->mark.empty()) outline.marks.push_back(phrase->mark);
    } else if (const auto* value = abbreviated(written, phrases)) {
      outline.marks.push_back(value->mark);
    } else if (const auto number = parse_number(written)) {
      outline.marks.push_back("value " + to_text(*number));
    } else if (!is_function_word(word) && is_capital && &word != all.data()) {
      outline.marks.push_back("value " + word.text);
    } else if (!is_function_word(word)) {
      outline.other_words.insert(word.stem);
      const auto follows = [&](const Phrase& one) {
        return one.mark.starts_with("column") && opens(words.subspan(1), one);
      };
      if (std::ranges::any_of(phrases, follows)) outline.qualifiers.insert(word.stem);
    }
    words = words.subspan(phrase != phrases.end() ? phrase->words.size() : 1);
  }
  return outline;
}

std::multiset<std::string> marks_of(const Outline& outline, std::string_view kind) {
  std::multiset<std::string> found;
  for (const auto& mark : outline.marks)
    if (mark.starts_with(kind)) found.insert(mark);
  return found;
}

bool is_rotation(std::vector<std::string> a, const std::vector<std::string>& b) {
  for (std::size_t turns = 0; turns < a.size() && a != b; ++turns)
    std::ranges::rotate(a, a.begin() + 1);
  return a == b;
}

std::size_t count_missing(const std::set<std::string>& words, const std::set<std::string>& from) {
  return std::ranges::count_if(words, [&](const auto& word) { return !from.contains(word); });
}

auto negative_numbers(const std::string& text) {
  return std::ranges::count_if(find_numbers(text), [](const auto& one) { return one.value < 0; });
}

}  // namespace

std::string paraphrase_fault(const Draft& draft, const std::string& paraphrase) {
  const auto& plain = draft.question.text;
  if (!paraphrase.ends_with('?') ||
      std::ranges::count(paraphrase, '?') != std::ranges::count(plain, '?'))
    return "not one question";
  const auto phrases = phrases_for(draft);
  const auto before = outline_of(plain, phrases);
  const auto after = outline_of(paraphrase, phrases);
  if (marks_of(before, "value") != marks_of(after, "value") ||
      negative_numbers(plain) != negative_numbers(paraphrase))
    return "changes a value";
  if (marks_of(before, "cue") != marks_of(after, "cue")) return "changes a direction";
  if (marks_of(before, "column") != marks_of(after, "column") ||
      count_missing(before.other_words, after.other_words) > 0)
    return "loses a condition";
  if (count_missing(after.other_words, before.other_words) > most_new_words ||
      count_missing(after.qualifiers, before.other_words) > 0 ||
      std::ranges::count(paraphrase, '\'') > std::ranges::count(plain, '\''))
    return "adds words";
  return is_rotation(before.marks, after.marks) ? "" : "changes the order";
}

}  // namespace rowsight::authoring

#include "methods/follow_up/cues.h"

#include <algorithm>
#include <map>

#include "util/text.h"

namespace rowsight::follow_up {
namespace {

using Phrases = std::vector<std::vector<std::string>>;

const Phrases& phrases_of(std::string_view cue_class) {
  static const auto classes = [] {
    std::map<std::string, Phrases, std::less<>> all;
    for (const auto& line : resource_table("src/methods/follow_up/cues.tsv"))
      for (const auto& phrase : split(line.at(1), "|")) all[line[0]].push_back(split(phrase, " "));
    return all;
  }();
  return classes.at(std::string(cue_class));
}

}  // namespace

Cues::Cues(const Grounding& grounding) : words_(grounding.question.words) {
  for (const auto& condition : grounding.conditions) {
    const auto phrase = extent(condition.words);
    if (condition.kind == "value" && condition.strength == 1 &&
        (condition.words.count() > 1 || grounding.question.capitalised(phrase.begin)))
      names_ |= condition.words;
  }
  for (const auto& field : grounding.profile.fields)
    if (const auto& mention = grounding.mention(field);
        mention.share > 0.95 && mention.words.count() > 1 &&
        extent(mention.words).words().count() <= field.words.size())
      names_ |= mention.words;
}

std::optional<Phrase> Cues::at(std::size_t word, std::string_view cue_class) const {
  std::size_t longest = 0;
  for (const auto& phrase : phrases_of(cue_class))
    if (word < words_.size() && phrase.size() <= words_.size() - word &&
        std::ranges::equal(phrase, std::span(words_).subspan(word, phrase.size()), {}, {},
                           &Word::text))
      longest = std::max(longest, phrase.size());
  return longest > 0 ? std::optional(Phrase{word, word + longest}) : std::nullopt;
}

std::optional<Phrase> Cues::find(std::string_view cue_class, std::size_t from) const {
  for (auto word = from; word < words_.size(); ++word)
    if (const auto phrase = at(word, cue_class);
        phrase && (phrase->words() & (used | names_)).none())
      return phrase;
  return std::nullopt;
}

std::optional<Phrase> Cues::take(std::string_view cue_class) {
  const auto phrase = find(cue_class);
  if (phrase) used |= phrase->words();
  return phrase;
}

}  // namespace rowsight::follow_up

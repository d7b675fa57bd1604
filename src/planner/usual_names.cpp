#include "planner/usual_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_names = 3;

/// Runs of capitalised words that no value accounts for, with a noun that completes them, as in
/// "the Dutch capital", and a leading "the".
std::vector<Phrase> unknown_names(const Grounding& grounding) {
  const auto& question = grounding.question;
  const auto& words = question.words;
  const auto kind_at = [&](std::size_t word) {
    return word < words.size() ? grounding.uses[word].kind : "function";
  };
  std::vector<Phrase> found;
  for (auto name : question.names()) {
    const bool article = words[name.begin - 1].text == "the";
    // A nickname is made of common words, which any text may have.
    const bool like_nickname = article && name.end - name.begin > 1;
    bool unknown = false;
    for (auto word = name.begin; word < name.end; ++word)
      unknown =
          unknown || (kind_at(word) == "name" && (like_nickname || !grounding.uses[word].in_text));
    if (article) --name.begin;
    const bool completed = article && kind_at(name.end) == "other" &&
                           kind_at(name.end + 1) == "function" && !question.head[name.end] &&
                           (grounding.text == nullptr || !grounding.uses[name.end].counted);
    if (unknown) found.push_back(name);
    if (completed) found.push_back({name.begin, name.end + 1});
  }
  found.resize(std::min(found.size(), most_names));
  return found;
}

const IndexedValue* value_named(const Profile& profile, const std::string& name) {
  const auto words = words_of(name);
  if (words.empty()) return nullptr;
  const auto values = profile.values.resembling(words.back());
  const auto same = std::ranges::find_if(values, [&](const IndexedValue* value) {
    return std::ranges::equal(value->words, words, {}, &Word::text, &Word::text);
  });
  return same == values.end() ? nullptr : *same;
}

}  // namespace

std::optional<Renaming> use_usual_names(const Grounding& grounding, Advisor& advisor) {
  const auto& question = grounding.question;
  for (const auto phrase : unknown_names(grounding)) {
    const auto typed = question.typed(phrase);
    const auto reply = advisor.reword("plan/usual_name", typed);
    const auto* value = value_named(grounding.profile, reply.text);
    if (value == nullptr || fold(question.text).find(fold(value->text)) != std::string::npos)
      continue;
    auto text = question.text;
    return Renaming{text.replace(question.words[phrase.begin].begin, typed.size(), value->text),
                    fmt::format("\"{}\" was taken to mean \"{}\".", typed, value->text),
                    reply.chance >= firm_link};
  }
  return std::nullopt;
}

}  // namespace rowsight

#include "methods/follow_up/rephrase.h"

#include <algorithm>

#include "methods/follow_up/conditions.h"
#include "methods/follow_up/naming.h"
#include "methods/open/phrasings.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

/// The words with the preposition that leads up to them.
WordSet with_preposition(const Question& question, WordSet words) {
  if (words.none()) return words;
  const auto phrase = extent(words);
  const auto lead = phrase.begin > 0 ? question.words[phrase.begin - 1].text : "";
  const bool leads = lead == "in" || lead == "from" || lead == "for" || lead == "at" ||
                     lead == "on" || lead == "by" || lead == "per";
  return Phrase{phrase.begin - (leads ? 1 : 0), phrase.end}.words();
}

/// The words of the last question that a test of the same subject stood for, or else a name in it
/// that matched nothing.
WordSet counterpart(const Grounding& last, const Condition& test, const Outline& outline) {
  Choices choices(0);
  auto free = ~WordSet();
  while (const auto* old = best_condition(last, free, outline, choices)) {
    if (same_subject(old->sql, test.sql, last.profile)) return old->words;
    free &= ~old->words;
  }
  WordSet unknown;
  for (std::size_t word = 0; word < last.uses.size(); ++word)
    unknown[word] = last.uses[word].kind == "name" && !last.uses[word].in_text &&
                    test.field->kind == Kind::text;
  return unknown;
}

}  // namespace

std::string leave_out(const Question& question, const WordSet& words) {
  auto pieces = split(without(question, words), " ");
  std::erase_if(pieces, [](const std::string& piece) {
    return piece.find_first_not_of(",?.!") == std::string::npos;
  });
  auto text = join(pieces, " ");
  while (text.ends_with('?') || text.ends_with('.')) text.pop_back();
  return text;
}

std::string rephrase(const Grounding& last, const Grounding& follow_up, const Request& request,
                     const Outline& outline) {
  auto rest = request;
  rest.keys.clear();
  rest.tests.clear();
  if (rest.changes_items() || rest.changes_order() || rest.changes_tests() || rest.unused.any() ||
      request.manner == Manner::widen || request.manner == Manner::compare ||
      (request.tests.empty() && request.keys.empty()))
    throw Unresolved("The last answer has no query that could be changed in that way");
  const auto& asked = follow_up.question;
  auto text = last.question.text;
  std::string added;
  for (const auto* test : request.tests) {
    const auto old =
        request.manner == Manner::within ? WordSet() : counterpart(last, *test, outline);
    const auto words = with_preposition(asked, test->words);
    if (old.any()) {
      const bool led = words != extent(test->words).words();
      const auto going =
          last.question.typed(extent(led ? with_preposition(last.question, old) : old));
      if (const auto at = text.rfind(going); at != std::string::npos) {
        text.replace(at, going.size(), asked.typed(extent(words)));
        continue;
      }
    }
    added += (is_function_word(asked.words[extent(words).begin]) ? " " : " for ") +
             asked.typed(extent(words));
  }
  for (const auto* key : request.keys) {
    if (last.question.has("each")) throw Unresolved("The last question already has its groups");
    added += " by " + asked.typed(extent(follow_up.mention(*key).cluster()));
  }
  return text.insert(text.find_last_not_of("?.! ") + 1, added);
}

}  // namespace rowsight::follow_up

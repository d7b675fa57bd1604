#include "methods/open/open.h"

#include <algorithm>
#include <array>

#include "methods/open/kinds.h"
#include "methods/open/phrasings.h"

namespace rowsight {
namespace {

struct OpenKind {
  std::string_view phrasing;
  std::optional<Answer> (*answer)(const OpenQuestion&);
};

/// The more particular come first: "summarise the trend" asks for a trend.
constexpr std::array<OpenKind, 10> kinds = {{{"column", add_column},
                                             {"unusual", find_unusual},
                                             {"trend", describe_trend},
                                             {"complaints", find_themes},
                                             {"praise", find_themes},
                                             {"wishes", find_themes},
                                             {"themes", find_themes},
                                             {"reasons", find_themes},
                                             {"summary", summarise},
                                             {"overview", give_overview}}};

/// Whether the phrase is the table's own wording: a column "Trend", a film "Falling Down".
bool is_table_wording(const Profile& profile, const Question& question, const WordSet& phrase) {
  const auto loose = phrased(question.words, "main") | phrased(question.words, "people") |
                     phrased(question.words, "filler");
  for (std::size_t i = 0; i < question.words.size(); ++i) {
    const auto& word = question.words[i];
    if (!phrase[i] || loose[i] || is_function_word(word) || is_number(word)) continue;
    const auto names = [&](const Field& field) {
      return field.plain() && field.kind == Kind::text && field.has_word(word.stem) &&
             phrased(field.words, "writing").none() && question.cue_at(i) == nullptr;
    };
    const auto quoted = [&](const IndexedValue* value) {
      return value->field->kind == Kind::text &&
             (value->words.size() > 1 || question.capitalised(i)) &&
             !std::ranges::search(question.words, value->words, {}, &Word::text, &Word::text)
                  .empty();
    };
    if (std::ranges::any_of(profile.fields, names) ||
        std::ranges::any_of(profile.values.resembling(word), quoted))
      return true;
  }
  return false;
}

}  // namespace

std::optional<Answer> answer_open_question(MethodContext& context, const std::string& question) {
  const Question parsed(question);
  for (const auto& [phrasing, answer] : kinds) {
    const auto words = phrased(parsed.words, phrasing);
    if (words.none()) continue;
    if (answer != add_column &&
        (phrased(parsed.words, "closed").any() || is_table_wording(context.profile, parsed, words)))
      continue;
    if (auto found = answer({context, parsed, phrasing, words})) return found;
  }
  return std::nullopt;
}

}  // namespace rowsight

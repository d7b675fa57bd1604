#include "planner/text_steps.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

WordSet unknown_names(const Grounding& grounding, const Field& text, Database& database) {
  // In "who was the umpire?" and "how many calves?", a text that answers would use the noun.
  const auto& question = grounding.question;
  const auto sought = [&](std::size_t word) {
    if (question.head.none() || word + 1 != extent(question.head).end) return false;
    const auto& before = question.words[std::max<std::size_t>(extent(question.head).begin, 1) - 1];
    return grounding.uses[word].kind == "other" &&
           (before.text == "many" || (question.asks == "who" && before.text == "the"));
  };
  WordSet unknown;
  for (std::size_t i = 0; i < grounding.uses.size(); ++i)
    unknown[i] = (grounding.uses[i].kind == "name" || sought(i)) && !grounding.uses[i].in_text &&
                 is_null(database.scalar(fmt::format(
                     "SELECT 1 FROM {} WHERE contains(lower(strip_accents({})), {}) LIMIT 1",
                     sql_name(grounding.profile.tables[text.table].name), text.sql,
                     sql_string(grounding.question.words[i].stem))));
  return unknown;
}

}  // namespace

std::string text_call(std::string_view function, const Field& text, const std::string& question) {
  return fmt::format("{}({}, {})", function, text.sql, sql_string(question));
}

bool is_open(const Grounding& grounding, std::size_t word) {
  const auto kind = grounding.uses[word].kind;
  const auto* cue = grounding.question.cue_at(word);
  return kind == "other" || kind == "name" || kind == "part" || kind == "fragment" ||
         kind == "synonym" || (cue != nullptr && cue->classes.front() == "outcome");
}

void add_text_steps(Grounding& grounding, Database& database) {
  const auto* text = grounding.text;
  WordSet open;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word)
    open[word] = is_open(grounding, word);
  if (text == nullptr || (open.none() && grounding.question.asks != "why")) return;
  // A name that occurs nowhere is absent, rather than something to read for.
  const auto unknown = unknown_names(grounding, *text, database);
  if (open.any() && (open & ~unknown).none() && (open & grounding.question.head).none()) return;
  grounding.unknown_names = unknown;
  const auto gist = open.any() ? grounding.question.typed(extent(open)) : grounding.question.text;
  if (open.any())
    grounding.conditions.push_back({.kind = "text",
                                    .field = text,
                                    .sql = text_call("ai_filter", *text, gist),
                                    .reading = fmt::format("{} is about \"{}\"", text->label, gist),
                                    .words = open});
  for (const bool number : {false, true}) {
    auto field = derive(*text, number ? "read number" : "read text",
                        number ? Kind::number : Kind::text, "", "what {0} says");
    field.sql = text_call(number ? "ai_number" : "ai_extract", *text, gist);
    grounding.add_field(std::move(field), {});
  }
}

}  // namespace rowsight

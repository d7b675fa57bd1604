#include "planner/text_steps.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

/// The free-text column that the question names, or else the one that says most.
const Field* text_to_read(const Grounding& grounding) {
  const Field* best = nullptr;
  const auto merit = [&](const Field& field) {
    const auto& mention = grounding.mention(field);
    return std::pair((mention.words & ~mention.guessed & ~grounding.question.head).any(),
                     field.column->mean_length);
  };
  for (const auto& field : grounding.profile.fields)
    if (field.kind == Kind::prose && (best == nullptr || merit(field) > merit(*best)))
      best = &field;
  return best;
}

WordSet unknown_names(const Grounding& grounding, const Field& text, Database& database) {
  WordSet unknown;
  for (std::size_t i = 0; i < grounding.uses.size(); ++i)
    unknown[i] = grounding.uses[i].kind == "name" &&
                 is_null(database.scalar(fmt::format(
                     "SELECT 1 FROM {} WHERE contains(lower(strip_accents({})), {}) LIMIT 1",
                     sql_name(grounding.profile.tables[text.table].name), text.sql,
                     sql_string(grounding.question.words[i].stem))));
  return unknown;
}

std::string call(std::string_view function, const Field& text, const std::string& question) {
  return fmt::format("{}({}, {})", function, text.sql, sql_string(question));
}

/// The question without what the columns already settle, and the little words that led up to it.
std::string without_conditions(const Grounding& grounding, const Plan& plan) {
  const auto& question = grounding.question;
  WordSet dropped;
  for (const auto* condition : plan.conditions()) {
    if (condition->kind == "text") continue;
    const auto phrase = extent(condition->words);
    dropped |= condition->words;
    const auto leads_up = [&](std::size_t word) {
      const auto kind = grounding.uses[word].kind;
      const auto* cue = question.cue_at(word);
      return word > 1 && !question.head[word] &&
             (kind == "function" || kind == "light" || (cue != nullptr && cue->is("only")));
    };
    for (auto word = phrase.begin; word > 0 && leads_up(word - 1); --word) dropped.set(word - 1);
  }
  std::string text;
  std::size_t from = 0;
  for (std::size_t word = 0; word < question.words.size(); ++word) {
    if (!dropped[word]) continue;
    if (word == 0 || !dropped[word - 1])
      text += trim(std::string_view(question.text).substr(from, question.words[word].begin - from));
    from = question.words[word].end;
    if (!text.empty() && !text.ends_with(' ') && from < question.text.size() &&
        question.text[from] == ' ')
      text += ' ';
  }
  return replace_all(replace_all(text + question.text.substr(from), "  ", " "), " ?", "?");
}

/// How many of the content words of `text` are not in `other`.
std::ptrdiff_t words_missing(std::string_view text, std::string_view other) {
  const auto others = words_of(other);
  return std::ranges::count_if(words_of(text), [&](const Word& word) {
    return !is_function_word(word) &&
           std::ranges::none_of(others, [&](const Word& o) { return likeness(word, o) > 0; });
  });
}

/// The yes/no question for each row, and the verdict that a row needs.
std::pair<std::string, bool> row_test(const std::string& question, const std::string& gist,
                                      Advisor& advisor) {
  auto test = advisor.reword("plan/row_test", question);
  // Other words may stand in for those of the question, but none may simply vanish.
  const bool loses_words = words_missing(gist.substr(gist.rfind(' ') + 1), test) > 0 &&
                           words_missing(test, question) == 0;
  if (!test.ends_with('?') || loses_words)
    return {fmt::format("Does this text describe \"{}\"?", gist), true};
  const auto negation = test.find(" not ");
  if (negation == std::string::npos) return {test, true};
  // A rewording that keeps half of the denied words may just have dropped the "not".
  const auto denied = test.substr(negation + 5);
  const auto positive = advisor.reword("plan/row_positive", test);
  if (positive.ends_with('?') && positive.find(" not ") == std::string::npos &&
      2 * words_missing(denied, positive) > words_missing(denied, ""))
    return {positive, true};
  return {test.substr(0, negation + 1) + denied, false};
}

}  // namespace

bool is_open(const Grounding& grounding, std::size_t word) {
  const auto kind = grounding.uses[word].kind;
  const auto* cue = grounding.question.cue_at(word);
  return kind == "other" || kind == "name" || kind == "part" || kind == "fragment" ||
         kind == "synonym" || (cue != nullptr && cue->classes.front() == "outcome");
}

void add_text_steps(Grounding& grounding, Database& database) {
  const auto* text = text_to_read(grounding);
  WordSet open;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word)
    open[word] = is_open(grounding, word);
  if (text == nullptr || (open.none() && grounding.question.asks != "why")) return;
  // A name that occurs nowhere is absent, rather than something to read for.
  const auto unknown = unknown_names(grounding, *text, database);
  if (open.any() && (open & ~unknown).none()) return;
  grounding.unknown_names = unknown;
  const auto gist = open.any() ? grounding.question.typed(extent(open)) : grounding.question.text;
  if (open.any())
    grounding.conditions.push_back({.kind = "text",
                                    .field = text,
                                    .sql = call("ai_filter", *text, gist),
                                    .reading = fmt::format("{} is about \"{}\"", text->label, gist),
                                    .words = open});
  for (const bool number : {false, true}) {
    auto field = derive(*text, number ? "read number" : "read text",
                        number ? Kind::number : Kind::text, "", "what {0} says");
    field.sql = call(number ? "ai_number" : "ai_extract", *text, gist);
    grounding.add_field(std::move(field), {});
  }
}

void word_text_steps(Grounding& grounding, const Plan& plan, Advisor& advisor) {
  const auto rest = without_conditions(grounding, plan);
  const auto reworded = [&](std::string_view prompt) {
    auto question = advisor.reword(prompt, rest);
    return question.ends_with('?') ? question : rest;
  };
  const auto conditions = plan.conditions();
  for (auto& condition : grounding.conditions) {
    if (condition.kind != "text" || std::ranges::find(conditions, &condition) == conditions.end())
      continue;
    const auto [question, wanted] =
        row_test(rest, grounding.question.typed(extent(condition.words)), advisor);
    condition.sql = (wanted ? "" : "NOT ") + call("ai_filter", *condition.field, question);
    condition.reading = fmt::format("{} says {} to \"{}\"", condition.field->label,
                                    wanted ? "yes" : "no", question);
  }
  for (auto& field : grounding.made_fields) {
    if (!field.read() || (&field != plan.target && &field != plan.measure)) continue;
    // A question about one row already is the question for its text.
    auto question = plan.shape == Shape::list ? rest : reworded("plan/row_fact");
    if (&field == plan.measure && plan.target != nullptr && plan.target->read())
      question = reworded("plan/row_amount");
    field.sql =
        call(field.kind == Kind::number ? "ai_number" : "ai_extract", *field.parts[0], question);
    field.label = fmt::format("what {} says to \"{}\"", field.parts[0]->label, question);
  }
}

}  // namespace rowsight

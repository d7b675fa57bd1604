#include "planner/objections.h"

#include <fmt/format.h>

#include <algorithm>

#include "planner/text_steps.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The longest run of words around `word` that are of its kind, or joined to it as in "HD-9120".
Phrase run_around(const Grounding& grounding, std::size_t word) {
  const auto continues = [&](std::size_t next) {
    return grounding.question.gap_before(next) == "-" ||
           (grounding.uses[next].kind == "name" && grounding.uses[next - 1].kind == "name");
  };
  Phrase phrase{word, word + 1};
  while (phrase.begin > 0 && continues(phrase.begin)) --phrase.begin;
  while (phrase.end < grounding.uses.size() && continues(phrase.end)) ++phrase.end;
  return phrase;
}

std::string not_held(const Grounding& grounding, std::size_t word) {
  const auto phrase = grounding.question.typed(run_around(grounding, word));
  std::vector<std::string> names;
  for (const auto& field : grounding.profile.fields) {
    if (!field.plain()) continue;
    names.push_back(field.column->column.name);
    if (const auto& values = grounding.profile.values.of(field); values.size() <= 1000)
      for (const auto& value : values) names.push_back(value.text);
  }
  return fmt::format("No column or value matches \"{}\"{}", phrase, did_you_mean(phrase, names));
}

/// A column or value that stands in for a word of the question on no firm grounds.
std::string guessed_link(const Plan& plan, const Grounding& grounding) {
  for (const auto* condition : plan.conditions())
    if (condition->doubtful)
      return fmt::format("\"{}\" was taken to mean that {}.",
                         grounding.question.typed(extent(condition->words)), condition->reading);
  for (const auto* field : {plan.measure, plan.target}) {
    if (field == nullptr || (field == plan.target && field->subject) || field->tally()) continue;
    const auto& mention = grounding.mention(*field);
    if (mention.guessed.none() || (mention.words & ~mention.guessed).any() ||
        mention.share >= firm_link)
      continue;
    return fmt::format(
        "No column is called \"{}\"; {} was taken for it.",
        grounding.question.typed(run_around(grounding, extent(mention.guessed).begin)),
        field->label);
  }
  return "";
}

/// Words that a free-text column might bear on, when the plan reads none.
std::string unread_words(const Candidate& best, const Grounding& grounding) {
  if (!grounding.fields.back()->read() || grounding.question.claim) return "";
  std::vector<std::string> unread;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word)
    if (is_open(grounding, word) && best.coverage[word] < 0.3 && !grounding.question.head[word])
      unread.push_back(grounding.question.typed({word, word + 1}));
  if (unread.empty()) return "";
  return fmt::format("This reading uses columns only, and leaves out \"{}\".",
                     join(unread, "\", \""));
}

/// "Last month" could count from today or from the table's end, and no plan does either.
std::string relative_date(const Question& question) {
  for (const auto& cue : question.cues)
    if (cue.is("relative date") ||
        (cue.text == "last" && cue.end < question.words.size() &&
         question.words[cue.end].text == "year" &&
         (cue.begin == 0 || question.words[cue.begin - 1].text != "the")))
      return fmt::format("\"{}\" was not turned into dates; name the period instead.",
                         question.typed({cue.begin, cue.end + (cue.text == "last" ? 1 : 0)}));
  return "";
}

/// A header or caption as long as a sentence may have told the model what to write.
std::string open_to_instruction(const Profile& profile) {
  constexpr std::size_t sentence = 6;
  const auto wordy = [](const TableDescription& table) {
    return words_of(table.caption).size() >= sentence ||
           std::ranges::any_of(table.columns, [](const ColumnDescription& column) {
             return words_of(column.column.name).size() >= sentence;
           });
  };
  return std::ranges::any_of(profile.tables, wordy)
             ? "The model wrote this query, and no plan of the engine's own agrees with it."
             : "";
}

/// What the plan's form cannot get right.
std::string shortcoming(const Candidate& best, const Grounding& grounding) {
  const auto& plan = *best.plan;
  const auto& question = grounding.question;
  const auto joins = joins_for(plan, grounding.profile).value();
  for (const auto* join : joins)
    if (join->rival != nullptr)
      return fmt::format("The tables were joined by {}, but {} would join them too.",
                         join->from->label, join->rival->label);
  if (repeats_measure(plan) && (plan.shape != Shape::total || plan.aggregate == Aggregate::share))
    return fmt::format("{} counts once for each row of {} that refers to it.", plan.measure->label,
                       grounding.profile.tables[plan.table].name);
  const bool seeks_few =
      (plan.shape == Shape::group_top && !plan.descending) ||
      (plan.shape == Shape::having && plan.bound->comparator.sign.starts_with('<'));
  if (seeks_few && plan.aggregate == Aggregate::count && plan.target->table != plan.table)
    return fmt::format("A value of {} that no row refers to is left out.", plan.target->label);
  for (const auto* field : plan.fields())
    if (field->mixed_units)
      return fmt::format("The values of {} have different units, which were ignored.",
                         field->column->column.name);
  if (question.asks == "many" && plan.shape == Shape::list && best.result &&
      !best.finds_nothing() && find_numbers(to_text(best.result->rows[0][0])).empty())
    return "The question asks how many, and this is no number.";
  for (const auto& cue : question.cues) {
    if (best.coverage[cue.begin] > 0 || question.claim) continue;
    const bool groups = leaves_group(cue, best.coverage, grounding);
    const bool orders = cue.text == "next" || cue.text == "previous" || cue.text == "before" ||
                        cue.text == "after" || cue.text == "prior";
    if (groups || orders || cue.text == "not" || cue.text == "no" || cue.text == "never" ||
        cue.text == "without")
      return fmt::format("This reading makes no use of \"{}\".",
                         question.typed({cue.begin, std::min(cue.end + 1, question.words.size())}));
  }
  return "";
}

Objection from_leftover_words(const Candidate& best, const Grounding& grounding) {
  Objection objection;
  const auto& question = grounding.question;
  bool head_known = false;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word)
    head_known = head_known || (question.head[word] && grounding.uses[word].kind == "field" &&
                                best.coverage[word] > 0.9);
  // What is counted may be the rows under another name.
  const bool counts =
      best.plan && best.plan->measure == nullptr && best.plan->aggregate != Aggregate::none;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word) {
    const auto& use = grounding.uses[word];
    if (best.coverage[word] >= (use.kind == "name" ? 0.6 : 0.3)) continue;
    const bool harmless = use.names_rows + use.filler > 0.5;
    const bool absent = use.absent > 0.5 && question.head[word] && !counts && !head_known;
    if (!question.claim && ((use.kind == "name" && !harmless) || absent))
      return {not_held(grounding, word), true};
    // A claim may be false in any of its parts.
    const auto* cue = question.cue_at(word);
    const bool claimed = question.claim && word > 2 &&
                         (use.kind == "name" || use.kind == "field" ||
                          (cue != nullptr && (cue->is("max") || cue->is("min") || cue->is("not") ||
                                              cue->is("greater") || cue->is("less") ||
                                              cue->is("only") || cue->is("same"))));
    if (claimed || use.kind == "number" || use.kind == "value" ||
        (use.kind == "part" && !question.head[word]) || use.absent > 0.5)
      objection.text = fmt::format("This reading makes no use of \"{}\".",
                                   question.typed(run_around(grounding, word)));
  }
  return objection;
}

/// With a file for each month, a question that names none may well be about all of them.
std::string passed_over_table(const Plan& plan, const Grounding& grounding) {
  const auto& tables = grounding.profile.tables;
  const auto& own = tables[plan.table];
  const auto name_of = [](const ColumnDescription& about) { return fold(about.column.name); };
  for (const auto& other : tables) {
    if (&other == &own ||
        !std::ranges::is_permutation(own.columns, other.columns, {}, name_of, name_of))
      continue;
    const auto shared = words_of_name(other.name);
    const auto tells_apart = [&](const Word& word) {
      return std::ranges::count(shared, word.stem, &Word::stem) == 0 &&
             std::ranges::count(grounding.question.words, word.stem, &Word::stem) > 0;
    };
    if (std::ranges::any_of(words_of_name(own.name), tells_apart)) continue;
    return fmt::format(
        "This is about {} alone, though {} has the same columns; name one in the question, or open "
        "them as one table with a folder or a quoted pattern.",
        own.name, other.name);
  }
  return "";
}

Objection objection_to_reading(const Candidate& best, const Grounding& grounding) {
  if (best.plan && best.plan->reads_text()) {
    // Rows may be counted under a name that they never use.
    const bool takes_fact = std::ranges::any_of(best.plan->fields(), &Field::read);
    const auto unknown =
        grounding.unknown_names & ~(takes_fact ? WordSet() : grounding.question.head);
    if (unknown.none()) return {};
    return {fmt::format("No row mentions \"{}\".",
                        grounding.question.typed(run_around(grounding, extent(unknown).begin)))};
  }
  if (!best.result)
    return {"The model wrote this query, and the engine has no plan to check it with."};
  if (grounding.question.asks == "why")
    return {"The table holds figures and labels, but no text that gives reasons.", true};
  auto objection = from_leftover_words(best, grounding);
  if (objection.text.empty()) objection.text = relative_date(grounding.question);
  if (objection.text.empty()) objection.text = unread_words(best, grounding);
  if (objection.text.empty() && best.plan) objection.text = guessed_link(*best.plan, grounding);
  if (objection.text.empty() && best.plan) objection.text = shortcoming(best, grounding);
  if (objection.text.empty() && !best.plan) objection.text = open_to_instruction(grounding.profile);
  if (objection.fatal || !best.plan) return objection;
  std::vector<std::string> tests;
  for (const auto* condition : best.plan->conditions()) {
    // A count of zero would suggest that the table covers that period or record.
    const bool uncovered = condition->kind == "period equal" || condition->field->identifier();
    if (condition->matches_nothing && uncovered && grounding.question.asks != "whether")
      return {fmt::format("There is no row where {}.", condition->reading), true};
    tests.push_back(condition->reading);
  }
  if (!best.finds_nothing()) return objection;
  return {tests.empty()
              ? "The table has no value for that."
              : fmt::format("The table has no such value where {}.", join(tests, " and ")),
          true};
}

}  // namespace

Objection find_objection(const Candidate& best, const Grounding& grounding) {
  auto objection = objection_to_reading(best, grounding);
  if (objection.text.empty() && best.plan)
    objection.text = passed_over_table(*best.plan, grounding);
  return objection;
}

}  // namespace rowsight

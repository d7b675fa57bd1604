#include "methods/follow_up/naming.h"

#include <algorithm>
#include <tuple>

#include "methods/follow_up/cues.h"
#include "methods/follow_up/sql_parts.h"
#include "planner/rank/features.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

constexpr std::size_t most_options = 3;
/// A condition that the ranker puts this close to the best is a rival.
constexpr double close_gain = 1;

bool uses(const Outline& outline, const Field& field, const Profile& profile) {
  return columns_in(to_sql(outline, profile), profile)
      .contains(ascii_lower(field.column->column.name));
}

/// The condition's words, without those like "from", which may or may not compare.
WordSet content(const Grounding& grounding, const Condition& condition) {
  auto words = condition.words;
  for (std::size_t word = 0; word < grounding.uses.size(); ++word)
    if (is_function_word(grounding.question.words[word]) && !grounding.question.capitalised(word))
      words.reset(word);
  return words.any() ? words : condition.words;
}

/// Whether a word of the condition could hardly mean anything else.
bool has_own_word(const Grounding& grounding, const Condition& condition) {
  for (std::size_t word = 0; word < grounding.uses.size(); ++word) {
    if (!condition.words[word]) continue;
    const auto kind = grounding.uses[word].kind;
    const auto is_whole_name = [&](const Field& field) {
      return grounding.mention(field).words[word] && grounding.mention(field).share > 0.9;
    };
    if (grounding.question.capitalised(word) || kind == "value" || kind == "part" ||
        kind == "synonym" || (kind == "number" && condition.words.count() > 1) ||
        (kind == "field" && std::ranges::none_of(grounding.profile.fields, is_whole_name)))
      return true;
  }
  return false;
}

bool is_amount(const Grounding& grounding, const Condition& period, const Outline& last) {
  const auto word = extent(period.words).begin;
  const auto& question = grounding.question;
  if (period.words.count() > 1 || !is_number(question.words[word]) ||
      (word > 0 && question.words[word - 1].text == "in"))
    return false;
  return question.has("greater") || question.has("less") ||
         std::ranges::any_of(last.tests, [&](const std::string& test) {
           return std::ranges::any_of(grounding.profile.fields, [&](const Field& field) {
             return field.amount() && test.starts_with(field.sql + " ");
           });
         });
}

/// The grounding offers every reading of a word. Only the plain ones are taken without the ranker.
bool is_plain(const Grounding& grounding, const Condition& condition, const Outline& last) {
  const auto kind = condition.kind.substr(condition.kind.starts_with("not ") ? 4 : 0);
  const auto& field = *condition.field;
  const bool named = (grounding.mention(field).words & condition.words).any();
  // A word of one comment is no test of that comment, and "counting" is no county.
  const bool loose = (kind == "part" || kind == "either side") && condition.strength < 1 &&
                     !grounding.question.capitalised(extent(condition.words).end - 1);
  if (condition.uses_row_order || loose || (field.kind == Kind::prose && kind != "blank"))
    return false;
  if (kind == "value" || kind == "part" || kind == "either side")
    return (kind != "part" || condition.telling) && has_own_word(grounding, condition);
  if (kind == "choice" && field.kind == Kind::text)
    return std::ranges::all_of(condition.choices, [&](const Condition* choice) {
      return is_plain(grounding, *choice, last);
    });
  // "Over 2000" is no year, nor is "what about 1500?" after a question about an amount.
  if (kind == "period equal" && condition.matches_nothing && is_amount(grounding, condition, last))
    return false;
  if (kind == "period compare" && !named) return Cues(grounding).find("in time").has_value();
  if (kind.starts_with("period") || kind == "scoreline" || kind == "victor") return true;
  if (kind == "between" || kind == "choice" || kind == "either bound")
    return !field.amount() || named || uses(last, field, grounding.profile);
  // "Orders over 90" is not about their numbers.
  if (kind == "compare" && field.identifier()) return grounding.mention(field).share > 0.9;
  if (kind == "flag") return condition.strength >= firm_link;
  if (kind == "filled" || kind == "positive") {
    const auto begin = extent(condition.words).begin;
    return begin > 0 && grounding.question.words[begin - 1].text == "with";
  }
  if (kind == "against average") return named || uses(last, field, grounding.profile);
  return named && (kind == "equal" || kind == "compare" || kind == "blank" || kind == "zero");
}

/// How many words from `begin` on name the field. Little words within its name are passed over.
WordSet run_of(const Grounding& grounding, const Field& field, std::size_t begin,
               const WordSet& free) {
  const auto& mention = grounding.mention(field);
  const auto names = [&](std::size_t word) {
    // "Shortest" hints at a distance, but its own meaning must not be lost.
    const auto* cue = grounding.question.cue_at(word);
    const bool ranks = cue != nullptr &&
                       (cue->is("max") || cue->is("min") || cue->is("greater") || cue->is("less"));
    return free[word] && mention.words[word] && mention.strength.at(word) >= (ranks ? 1 : 0.6);
  };
  WordSet run;
  for (auto word = begin; word < grounding.uses.size(); ++word) {
    if (names(word))
      run.set(word);
    else if (run.none() || !is_function_word(grounding.question.words[word]) ||
             !field.has_word(grounding.question.words[word].stem))
      break;
  }
  return run;
}

bool is_date_part(const Field& field) {
  return field.kind == Kind::text && field.parts.size() == 1 && field.parts[0]->ordered();
}

/// Whether the words ask for this part of a date. Months of different years are kept apart, unless
/// the query has only one year.
bool asks_for_part(const Grounding& grounding, const Field& part, const WordSet& words,
                   const Outline& last) {
  const auto unit = split(part.derivation, " ").back();
  const auto* cue = grounding.question.cue_at(extent(words).end - 1);
  if (cue == nullptr || !cue->is(unit)) return false;
  const auto year = "year(" + part.parts[0]->sql + ") = ";
  const bool one_year =
      std::ranges::any_of(last.tests, [&](const auto& test) { return test.starts_with(year); });
  const bool has_twin = std::ranges::any_of(grounding.made_fields, [&](const Field& other) {
    return other.derivation == "year and " + unit && other.column == part.column;
  });
  return !has_twin || one_year == (part.derivation == unit);
}

}  // namespace

const Condition* best_condition(const Grounding& grounding, const WordSet& free,
                                const Outline& last, Choices& choices) {
  struct Option {
    const Condition* condition;
    std::size_t words;
    bool continues;  ///< The last query tested or used its column.
    double gain;
  };
  std::vector<Option> options;
  for (const auto& condition : grounding.conditions)
    if ((condition.words & ~free).none() && is_plain(grounding, condition, last))
      options.push_back({&condition, content(grounding, condition).count(),
                         uses(last, *condition.field, grounding.profile),
                         condition_gain(condition, grounding, fitted_weights())});
  if (options.empty()) return nullptr;
  std::ranges::stable_sort(options, std::greater(), [&](const Option& option) {
    const auto& condition = *option.condition;
    return std::tuple(option.words, !condition.doubtful, condition.choices.empty(),
                      option.continues, condition.field->table == last.table, option.gain);
  });
  const auto best = options.front();
  const auto words = content(grounding, *best.condition);
  // After a question about a team, "what about Brazil?" is a team, but "in Brazil" may be a place.
  const auto begin = extent(words).begin;
  const bool placed = begin > 0 && (grounding.question.words[begin - 1].text == "in" ||
                                    grounding.question.words[begin - 1].text == "at");
  std::erase_if(options, [&](const Option& option) {
    const auto& other = *option.condition;
    if (&other == best.condition) return false;
    const bool close = option.continues == best.continues
                           ? option.gain > best.gain - close_gain
                           : placed && other.field->kind == Kind::text;
    return !close || content(grounding, other) != words || other.doubtful ||
           (other.field->kind == Kind::date &&
            other.field->table != best.condition->field->table) ||
           other.choices.size() > best.condition->choices.size() ||
           other.sql == best.condition->sql;
  });
  return options[choices.pick(std::min(options.size(), most_options))].condition;
}

Named field_at(const Grounding& grounding, std::size_t begin, const WordSet& free,
               const Outline& last, Choices& choices) {
  using Merit = std::tuple<std::size_t, double, bool, bool, bool>;
  std::vector<std::pair<Merit, Named>> options;
  for (const auto* field : grounding.fields) {
    const auto words = run_of(grounding, *field, begin, free);
    const bool computed = field->parts.size() > 1 && field->derivation != "full name" &&
                          field->derivation != "product";
    if (words.none() || computed ||
        (is_date_part(*field) && !asks_for_part(grounding, *field, words, last)))
      continue;
    options.emplace_back(Merit(words.count(), grounding.mention(*field).share, field->plain(),
                               uses(last, *field, grounding.profile), field->table == last.table),
                         Named{field, words});
  }
  if (options.empty()) return {};
  std::ranges::stable_sort(options, std::greater(),
                           [](const auto& option) { return option.first; });
  const auto best = options.front();
  std::erase_if(options, [&](const auto& option) {
    // Of several dates, the first is when the row happened.
    const bool later_date =
        is_date_part(*option.second.field) && option.second.field != best.second.field;
    return option.first != best.first || later_date;
  });
  return options[choices.pick(std::min(options.size(), most_options))].second;
}

}  // namespace rowsight::follow_up

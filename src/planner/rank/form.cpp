// What a plan does as a whole, and its conditions and tables.

#include <algorithm>

#include "planner/rank/plan_scorer.h"

namespace rowsight {

Coverage PlanScorer::run() {
  score_form();
  for (const auto* condition : plan_.conditions()) score_condition(*condition);
  cover(plan_.rank_words, 1);
  if (plan_.bound) cover(plan_.bound->words, 1);
  taken_ = covered_;
  score_field("measure", plan_.measure);
  score_field("divisor", plan_.second_measure);
  score_field("target", plan_.target);
  score_field("second target", plan_.second_target);
  score_operations();
  score_table();
  score_text_use();
  // A test of the text takes only the words that nothing else has a use for.
  for (const auto* condition : plan_.conditions())
    if (condition->kind == "text") cover(condition->words, 1);
  score_leftovers();
  return coverage_;
}

void PlanScorer::cover(const WordSet& words, double strength) {
  covered_ |= words;
  for (std::size_t i = 0; i < question_.words.size(); ++i)
    if (words[i]) coverage_[i] = std::max(coverage_[i], strength);
}

std::string_view PlanScorer::lead_in(std::size_t word) const {
  while (word > 0 &&
         (question_.words[word - 1].text == "the" || question_.words[word - 1].text == "a"))
    --word;
  if (word == 0) return "start";
  const auto& before = question_.words[word - 1];
  if (const auto* cue = question_.cue_at(word - 1); cue != nullptr && !is_function_word(before))
    return cue->classes.front();
  return is_function_word(before) ? std::string_view(before.text) : "word";
}

bool PlanScorer::head_follows_which() const {
  return question_.asks == "which" && question_.head.any() &&
         question_.words[extent(question_.head).begin - 1].text == "which";
}

void PlanScorer::score_form() {
  card_.add({"form", shape_, aggregate_});
  card_.add({"asks", question_.asks, shape_, plan_.shape == Shape::total ? aggregate_ : ""});
  if (question_.claim)
    card_.add({"claim", shape_, std::to_string(std::min<std::size_t>(plan_.where.size(), 4))});
  card_.add({"conditions", shape_, std::to_string(std::min<std::size_t>(plan_.where.size(), 2))});
  if (plan_.shape == Shape::total && plan_.aggregate == Aggregate::count) score_counted_noun();
  if (plan_.aggregate == Aggregate::count &&
      std::ranges::any_of(grounding_.profile.fields, &Field::tally))
    card_.add({"count beside a tally"});
  // "Which firm" is not answered by a fee.
  if (plan_.shape == Shape::total && plan_.measure != nullptr && plan_.measure->amount() &&
      head_follows_which() && (grounding_.mention(*plan_.measure).words & question_.head).none())
    card_.add({"which asks for a figure"});
  if (plan_.from_totals) card_.add({"from totals"});
  if (plan_.last_rank > 1) card_.add({"ranks", plan_.first_rank > 1 ? "nth" : "several"});
  if (plan_.last_rank > plan_.first_rank) {
    // "The two highest" and "top two" ask for two rows; "the two teams" need not.
    const auto number = extent(plan_.rank_words);
    const auto ranks_at = [&](std::size_t word) {
      const auto* cue = question_.cue_at(word);
      return cue != nullptr &&
             (cue->is("max") || cue->is("min") || cue->is("first") || cue->is("last"));
    };
    if (!ranks_at(number.end) && !ranks_at(number.begin - 1))
      card_.add({"ranks apart from cue",
                 question_.asks == "many" || question_.asks == "much" ? "one figure" : ""});
  }
  if (plan_.bound)
    card_.add({"bound", shape_, aggregate_,
               plan_.bound->comparator.cue != nullptr ? "compare" : "equal"});
  if (plan_.shape == Shape::having)
    card_.add({"having", question_.asks, plan_.counts_groups ? "count" : "list"});
  if (plan_.target == nullptr && (plan_.shape == Shape::list || plan_.shape == Shape::top))
    card_.add({"whole rows"});
  if (plan_.aggregate == Aggregate::share) {
    // In "what share of A are B" the part is named last.
    const auto start = [](const Condition* condition) { return extent(condition->words).begin; };
    const bool last = std::ranges::all_of(plan_.where, [&](const Condition* other) {
      return start(other) < start(plan_.focus.front());
    });
    if (!plan_.where.empty() || plan_.focus.size() > 1)
      card_.add({"share focus", plan_.focus.size() > 1 ? "all" : (last ? "last" : "earlier"),
                 lead_in(start(plan_.focus.front()))});
    for (const auto* other : plan_.where) card_.add({"share base", lead_in(start(other))});
  }
}

void PlanScorer::score_counted_noun() {
  if (question_.head.none()) return;
  const auto noun = extent(question_.head).end - 1;
  for (const auto& field : grounding_.profile.fields) {
    const auto& mention = grounding_.mention(field);
    if (!field.plain() || !mention.words[noun] || !mention.names_noun) continue;
    const bool repeats = field.column->distinct * 2 < grounding_.profile.tables[field.table].rows;
    card_.add({"counts rows for", type_of(field), repeats ? "repeating" : "",
               plan_.where.empty() ? "all" : ""},
              mention.strength.at(noun));
    return;
  }
}

void PlanScorer::score_condition(const Condition& condition) {
  card_.add(condition.features);
  card_.add({"condition", condition.kind});
  if (condition.kind == "text") {
    card_.add({"text test", shape_,
               plan_.where.size() + plan_.focus.size() > 1 ? "with others" : "alone",
               plan_.target != nullptr && plan_.target->read() ? "and fact" : ""});
    if ((condition.words & ~question_.head).none())
      card_.add({"text test of the head", plan_.where.size() > 1 ? "with others" : "alone"});
    if (question_.has("says")) card_.add({"text test said"});
  }
  if (plan_.measure != nullptr && plan_.measure->derivation == "own score")
    card_.add({"own score with", condition.kind});
  if (condition.kind == "choice" || condition.kind == "neighbour" || condition.kind == "position" ||
      condition.kind == "beyond")
    card_.add({"condition in", condition.kind, shape_, question_.asks == "many" ? "many" : ""});
  score_condition_beside_text(condition);
  if (condition.kind == "text") return;
  // In "by age, ignoring missing age" the column's name is still free to serve.
  if (condition.kind == "not blank") {
    const auto before = covered_;
    cover(condition.words, condition.strength);
    covered_ = before | (condition.words & ~grounding_.mention(*condition.field).words);
    return;
  }
  cover(condition.words, condition.strength);
  // The column's name explains itself wherever it stands.
  for (const auto& [word, strength] : grounding_.mention(*condition.field).strength)
    coverage_[word] = std::max(coverage_[word], strength * 0.6);
}

void PlanScorer::score_table() {
  if (grounding_.profile.tables.size() == 1) return;
  const auto fields = plan_.fields();
  const auto& named = grounding_.table_words[plan_.table];
  const bool own =
      std::ranges::any_of(fields, [&](const Field* field) { return field->table == plan_.table; });
  const auto* how = (named & question_.head).any() ? "head" : (named.any() ? "named" : "unnamed");
  card_.add({"table", how, own ? "has fields" : "only counted",
             plan_.aggregate == Aggregate::count ? shape_ : ""});
  card_.add({"joins"}, static_cast<double>(joins_for(plan_, grounding_.profile).value().size()));
  for (std::size_t table = 0; table < grounding_.table_words.size(); ++table) {
    const auto in_table = [&](const Field* field) { return field->table == table; };
    if (table == plan_.table || std::ranges::any_of(fields, in_table))
      cover(grounding_.table_words[table], 1);
    else if ((grounding_.table_words[table] & ~covered_).any())
      card_.add({"table left out"});
  }
}

Coverage score_plan(const Plan& plan, const Grounding& grounding, Scorecard& card) {
  return PlanScorer(plan, grounding, card).run();
}

}  // namespace rowsight

#include "planner/condition_sets.h"

#include "planner/rank/features.h"

namespace rowsight {
namespace {

constexpr std::size_t condition_sets = 14;

/// Whether `pin` already fixes the one value that `test` is about.
bool pinned_by(const Condition& test, const Condition& pin) {
  return !pin.pins.empty() &&
         (test.pins == pin.pins || (pin.choices.empty() && test.sql.starts_with(pin.pins + " ")));
}

}  // namespace

std::vector<Conditions> choose_conditions(const Grounding& grounding, const Weights& weights) {
  struct Set {
    Conditions members;
    WordSet words;
    double score = 0;
  };
  std::vector<Set> singles;
  for (const auto& condition : grounding.conditions)
    if (condition.kind != "text")
      singles.push_back(
          {{&condition}, condition.words, condition_gain(condition, grounding, weights)});
  keep_best(singles, 80);
  std::vector<Set> sets(1);
  for (const auto& single : singles) {
    const auto* added = single.members[0];
    const auto clashes = [&](const Condition* other) {
      // Two tests may share their column's name: "price over 5 and under 9".
      const auto shared =
          other->words & added->words &
          ~(grounding.mention(*other->field).words & grounding.mention(*added->field).words);
      return shared.any() || (added->words & ~other->words).none() || other->sql == added->sql ||
             pinned_by(*added, *other) || pinned_by(*other, *added) ||
             (other->uses_row_order && added->uses_row_order);
    };
    for (std::size_t i = 0, count = sets.size(); i < count; ++i) {
      if (std::ranges::any_of(sets[i].members, clashes)) continue;
      auto grown = sets[i];
      grown.members.push_back(added);
      grown.score += single.score;
      sets.push_back(std::move(grown));
    }
    keep_best(sets, 3 * condition_sets);
  }
  // Sets with an "A or B" can become contrasts, which explain more than is counted here.
  std::size_t place = 0;
  std::size_t with_choice = 0;
  std::erase_if(sets, [&](const Set& set) {
    const bool choice = std::ranges::any_of(
        set.members, [](const Condition* member) { return member->choices.size() == 2; });
    const bool spared = choice && with_choice++ < 3;
    return place++ >= condition_sets && !spared;
  });
  std::vector<Conditions> chosen;
  for (auto& set : sets) {
    std::ranges::sort(set.members, {},
                      [](const Condition* condition) { return extent(condition->words).begin; });
    chosen.push_back(std::move(set.members));
  }
  if (std::ranges::none_of(chosen, &Conditions::empty)) chosen.emplace_back();
  for (std::size_t i = 0, count = chosen.size(); i < count; ++i)
    for (const auto& condition : grounding.conditions)
      if (condition.kind == "text") {
        auto with_text = chosen[i];
        with_text.push_back(&condition);
        chosen.push_back(std::move(with_text));
      }
  return chosen;
}

}  // namespace rowsight

// Whether the question's cues call for a plan's operations.

#include <algorithm>

#include "planner/ground/thesaurus.h"
#include "planner/rank/plan_scorer.h"

namespace rowsight {
namespace {

/// The classes of cue that call for each aggregate.
std::vector<std::string_view> cues_for(Aggregate aggregate) {
  switch (aggregate) {
    case Aggregate::count:
      return {"count", "common"};
    case Aggregate::distinct:
      return {"distinct", "count"};
    case Aggregate::sum:
      return {"sum", "count"};
    case Aggregate::min:
      return {"min", "first"};
    case Aggregate::max:
      return {"max", "last"};
    case Aggregate::range:
      return {"range", "difference"};
    case Aggregate::share:
    case Aggregate::portion:
      return {"share", "present"};
    case Aggregate::rate:
      return {"ratio"};
    default:
      return {aggregate_name(aggregate)};
  }
}

}  // namespace

void PlanScorer::need(std::string_view operation, const std::vector<std::string_view>& classes) {
  bool cued = false;
  for (const auto& cue : question_.cues) {
    const bool fits =
        std::ranges::any_of(classes, [&](std::string_view name) { return cue.is(name); });
    if (!fits || (cue.words() & taken_).any()) continue;
    cued = true;
    card_.add({"said", cue.text, operation, shape_});
    // In "the fee of the race with the longest course", it is not the fee that is longest.
    if (const auto* measure = plan_.measure;
        measure != nullptr && (operation == "max" || operation == "min")) {
      const auto named = grounding_.mention(*measure).words & ~cue.words();
      if (named.any() && extent(named).end + 2 < cue.begin && lead_in(cue.begin) == "with")
        card_.add({"extreme of something else"});
    }
    for (auto word = cue.begin; word < cue.end; ++word) coverage_[word] = 1;
  }
  if (!cued) card_.add({"unasked", operation, shape_});
  if (!cued && plan_.shape == Shape::total)
    card_.add({"unasked", operation, "asks", question_.asks});
}

void PlanScorer::score_operations() {
  if (plan_.aggregate != Aggregate::none) need(aggregate_, cues_for(plan_.aggregate));
  if (plan_.from_totals) need("totals", {"sum", "all"});
  if (plan_.counts_groups) need("count groups", {"count"});
  switch (plan_.shape) {
    case Shape::top:
    case Shape::group_top:
    case Shape::leads:
      return score_direction();
    case Shape::breakdown:
      return need("each", {"each"});
    case Shape::per_group:
      need("mean", {"mean"});
      return need("each", {"each"});
    case Shape::contrast:
      return score_contrast();
    case Shape::all:
      return need("all", {"all", "only"});
    default:
      return;
  }
}

void PlanScorer::score_direction() {
  const auto* direction = plan_.descending ? "down" : "up";
  const auto* measure = plan_.measure;
  const bool grouped = plan_.shape == Shape::group_top;
  const std::string_view by = grouped              ? "amount"
                              : measure == nullptr ? "position"
                              : measure->amount()  ? "amount"
                                                   : "time";
  bool cued = false;
  for (const auto& cue : question_.cues) {
    if ((cue.words() & taken_).any()) continue;
    for (const std::string_view name : {"max", "min", "first", "last", "greater", "less"}) {
      if (!cue.is(name)) continue;
      cued = true;
      card_.add({"direction", name, direction, by});
      card_.add({"direction said", cue.text, direction, by});
      if (measure != nullptr)
        for (const auto& word : measure->words)
          card_.add({"direction of", name, direction, word.stem});
      for (auto word = cue.begin; word < cue.end; ++word) coverage_[word] = 1;
      break;
    }
  }
  // "The second storm" counts from the first.
  if (!cued && plan_.first_rank > 1 && by != "amount")
    card_.add({"direction", "first", direction, by});
  else if (!cued)
    card_.add({"unasked", "direction", direction, by});
  if (cued && question_.has("pair")) card_.add({"ranks a pair", shape_});
  if (by == "position" && grounding_.profile.tables[plan_.table].rows > 100)
    card_.add({"position in a long table"});
  for (std::size_t word = 0; word < question_.words.size() && measure != nullptr; ++word)
    if (const int sign = polarity(question_.words[word], *measure); sign != 0 && !taken_[word]) {
      const bool least = word > 0 && (question_.words[word - 1].text == "least" ||
                                      question_.words[word - 1].text == "less");
      card_.add({"polarity", ((sign > 0) != least) == plan_.descending ? "agrees" : "differs"});
    }
}

void PlanScorer::score_contrast() {
  const auto name = contrast_name(plan_.contrast);
  const auto* order = plan_.focus[0] == plan_.choice->choices[0] ? "as said" : "reversed";
  card_.add({"contrast", name, order});
  if (question_.has("or")) card_.add({"contrast despite or"});
  for (const std::string_view cue : {"greater", "less", "change", "decline", "share"})
    if (question_.has(cue)) card_.add({"contrast", name, order, cue});
  if (plan_.contrast == Contrast::ratio)
    need(name, {"ratio"});
  else if (plan_.contrast == Contrast::equal)
    need(name, {"same"});
  else if (plan_.contrast == Contrast::greater)
    need(name, {"greater", "less", "change", "decline", "previous", "next"});
  else
    need(name, {"difference", "change", "decline", "between"});
  if (plan_.contrast == Contrast::change) need("percentage", {"share"});
}

}  // namespace rowsight

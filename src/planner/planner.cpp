#include "planner/planner.h"

#include "planner/compound.h"
#include "planner/single_plan.h"

namespace rowsight {
namespace {

/// One plan for a whole comparison that stands this high is not split in two.
constexpr double worth_keeping = 0.4;

/// How far a planning can be trusted, for choosing between two.
double standing(const Planning& planning) {
  if (!planning.refusal.empty()) return 0;
  return planning.readings.front().confidence / (planning.reservation.empty() ? 1 : 2);
}

/// Nothing unless each part gives one value, of a type that suits the whole.
std::optional<Planning> plan_parts(const Compound& compound, const PlanningContext& context) {
  Planning whole;
  std::vector<Alternative> parts;
  for (const auto& question : {compound.first, compound.second}) {
    auto part = plan_singly(question, context).planning;
    if (!part.refusal.empty() || part.readings.front().result.rows.size() > 1) return std::nullopt;
    parts.push_back(std::move(part.readings.front()));
    whole.account += question + '\n' + part.account;
    if (whole.reservation.empty()) whole.reservation = part.reservation;
    if (whole.note.empty()) whole.note = part.note;
  }
  whole.readings = {compound.combine(parts[0], parts[1])};
  if (parts[0].sql == parts[1].sql || !try_guarded(whole.readings[0].sql, 0, context))
    return std::nullopt;
  return whole;
}

}  // namespace

Planning plan_question(const std::string& question, const PlanningContext& context) {
  const Question parsed(question);
  const auto compound = split_in_two(parsed);
  if (compound && compound->only_way)
    if (auto parts = plan_parts(*compound, context)) return std::move(*parts);
  auto [whole, may_compare] = plan_singly(question, context);
  if (!compound || parsed.rounding) return whole;
  const bool may_be_whole = may_compare && !compound->only_way;
  if (may_be_whole && standing(whole) >= worth_keeping) return whole;
  if (!compound->only_way)
    if (auto parts = plan_parts(*compound, context);
        parts && (!may_be_whole || standing(*parts) > standing(whole)))
      return std::move(*parts);
  if (!may_be_whole && whole.reservation.empty())
    whole.reservation = "The question sets two things against each other; this reading does not.";
  return whole;
}

}  // namespace rowsight

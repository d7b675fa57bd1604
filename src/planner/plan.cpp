#include "planner/plan.h"

#include <algorithm>
#include <array>

namespace rowsight {

std::vector<const Condition*> Plan::conditions() const {
  auto all = where;
  if (choice != nullptr)
    all.push_back(choice);
  else
    all.insert(all.end(), focus.begin(), focus.end());
  return all;
}

std::vector<const Field*> Plan::fields() const {
  std::vector<const Field*> used = {target, second_target, measure, second_measure};
  for (const auto* condition : conditions())
    used.insert(used.end(), {condition->field, condition->other_field});
  std::erase(used, nullptr);
  for (std::size_t i = 0; i < used.size(); ++i) {
    const auto& parts = used[i]->parts;
    used.insert(used.end(), parts.begin(), parts.end());
  }
  return used;
}

bool Plan::reads_text() const {
  const auto read = [](const Field* field) { return field != nullptr && field->read(); };
  const auto reads = [](const Condition* condition) { return condition->kind == "text"; };
  return read(target) || read(measure) || std::ranges::any_of(where, reads) ||
         std::ranges::any_of(focus, reads);
}

bool repeats_measure(const Plan& plan) {
  const auto* measure = plan.measure;
  const bool unaffected = plan.aggregate == Aggregate::none ||
                          plan.aggregate == Aggregate::distinct ||
                          plan.aggregate == Aggregate::min || plan.aggregate == Aggregate::max ||
                          plan.aggregate == Aggregate::range;
  const auto elsewhere = [&](const Field* part) { return part->table != plan.table; };
  return measure != nullptr && !unaffected && elsewhere(measure) &&
         std::ranges::all_of(measure->parts, elsewhere);
}

std::string_view shape_name(Shape shape) {
  static constexpr std::array<std::string_view, 11> names = {
      "list",      "total",    "top",    "group top", "breakdown", "having",
      "per group", "contrast", "exists", "all",       "leads"};
  return names.at(static_cast<std::size_t>(shape));
}

std::string_view aggregate_name(Aggregate aggregate) {
  static constexpr std::array<std::string_view, 14> names = {
      "none", "count", "distinct",  "sum",   "mean",    "median", "min",
      "max",  "range", "deviation", "share", "portion", "rate",   "correlation"};
  return names.at(static_cast<std::size_t>(aggregate));
}

std::string_view contrast_name(Contrast contrast) {
  static constexpr std::array<std::string_view, 7> names = {
      "none", "gap", "difference", "change", "ratio", "greater", "equal"};
  return names.at(static_cast<std::size_t>(contrast));
}

std::optional<std::vector<const Join*>> joins_for(const Plan& plan, const Profile& profile) {
  std::vector<const Join*> needed;
  if (profile.tables.size() == 1) return needed;
  // Breadth first, so that each table is reached by its shortest way, after the tables on it.
  std::vector<const Join*> reached_by(profile.tables.size());
  std::vector<std::size_t> reached = {plan.table};
  for (std::size_t i = 0; i < reached.size(); ++i)
    for (const auto& join : profile.joins)
      if (join.from->table == reached[i] &&
          std::ranges::find(reached, join.key->table) == reached.end()) {
        reached.push_back(join.key->table);
        reached_by[join.key->table] = &join;
      }
  std::vector<bool> used(profile.tables.size());
  for (const auto* field : plan.fields())
    for (auto table = field->table; table != plan.table; table = reached_by[table]->from->table) {
      if (reached_by[table] == nullptr) return std::nullopt;
      used[table] = true;
    }
  for (const auto table : reached)
    if (used[table]) needed.push_back(reached_by[table]);
  return needed;
}

}  // namespace rowsight

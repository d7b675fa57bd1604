#include <fmt/format.h>

#include "planner/plan.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::string all_of(const std::vector<const Condition*>& conditions) {
  std::vector<std::string> tests;
  tests.reserve(conditions.size());
  for (const auto* condition : conditions) tests.push_back(condition->reading);
  return join(tests, " and ");
}

std::string aggregate_reading(const Plan& plan, const Question& question) {
  auto measure = plan.measure != nullptr ? plan.measure->label : "rows";
  const bool temporal = plan.measure != nullptr && plan.measure->kind != Kind::number;
  const auto* part = question.has("fraction") ? "fraction" : "percentage";
  switch (plan.aggregate) {
    case Aggregate::count:
      return "the number of rows";
    case Aggregate::distinct:
      return "the number of different values of " + measure;
    case Aggregate::sum:
      return "the sum of " + measure;
    case Aggregate::mean:
      return "the average of " + measure;
    case Aggregate::median:
      return "the median of " + measure;
    case Aggregate::min:
      return (temporal ? "the earliest value of " : "the lowest value of ") + measure;
    case Aggregate::max:
      return (temporal ? "the latest value of " : "the highest value of ") + measure;
    case Aggregate::range:
      return "the highest minus the lowest value of " + measure;
    case Aggregate::deviation:
      return "the standard deviation of " + measure;
    case Aggregate::correlation:
      return fmt::format("the correlation of {} with {}", measure, plan.second_measure->label);
    case Aggregate::share:
      return fmt::format("the {} of {}{} where {}", part, measure,
                         question.has("present") ? " that are not blank" : "", all_of(plan.focus));
    case Aggregate::portion:
      return fmt::format("the sum of {} as a {} of the sum of {}", measure, part,
                         plan.second_measure->label);
    case Aggregate::rate:
      return fmt::format("the sum of {} divided by the sum of {}", measure,
                         plan.second_measure->label);
    default:
      return measure;
  }
}

/// "the row", "the 3 rows" or "the row in place 2".
std::string ranked(const Plan& plan, const std::string& noun, const std::string& rest = "") {
  if (plan.last_rank == 1) return "the " + noun + rest;
  return plan.first_rank == 1
             ? fmt::format("the {} {}s{}", plan.last_rank, noun, rest)
             : fmt::format("the {}{} in place {} among those", noun, rest, plan.first_rank);
}

std::string leading_row(const Plan& plan) {
  if (plan.measure == nullptr)
    return ranked(plan, "row") + (plan.descending ? " listed last" : " listed first");
  const bool number = plan.measure->kind == Kind::number;
  const auto* end =
      plan.descending ? (number ? "highest" : "latest") : (number ? "lowest" : "earliest");
  return fmt::format("{} where {} is {}", ranked(plan, "row"), plan.measure->label, end);
}

std::string contrast_reading(const Plan& plan, const std::string& aggregate) {
  const auto a = aggregate + " where " + plan.focus.at(0)->reading;
  const auto b = "that where " + plan.focus.at(1)->reading;
  switch (plan.contrast) {
    case Contrast::gap:
      return fmt::format("The gap between {} and {}", a, b);
    case Contrast::difference:
      return fmt::format("Take {}, minus {}", a, b);
    case Contrast::change:
      return fmt::format("By what percentage {} exceeds {}", a, b);
    case Contrast::ratio:
      return fmt::format("Take {}, divided by {}", a, b);
    case Contrast::greater:
      return fmt::format("Whether {} is more than {}", a, b);
    default:
      return fmt::format("Whether {} equals {}", a, b);
  }
}

std::string operation_reading(const Plan& plan, const Question& question) {
  const auto aggregate = aggregate_reading(plan, question);
  auto target = plan.target != nullptr ? plan.target->label : "every column";
  if (plan.second_target != nullptr) target += " and " + plan.second_target->label;
  const auto bound = plan.bound ? fmt::format("{} {} {}", aggregate, plan.bound->comparator.reading,
                                              plan.bound->number)
                                : "";
  switch (plan.shape) {
    case Shape::list:
      return "Show " + target + (plan.from_totals ? " from the file's own total rows" : "");
    case Shape::total:
      return plan.bound ? "Whether " + bound : "Find " + aggregate;
    case Shape::top:
      return fmt::format("Show {} for {}", target, leading_row(plan));
    case Shape::group_top:
      return fmt::format("Find {} for which {} is {}", ranked(plan, "value", " of " + target),
                         aggregate, plan.descending ? "highest" : "lowest");
    case Shape::breakdown:
      return fmt::format("For each value of {}, find {}", target, aggregate);
    case Shape::having:
      return fmt::format("{} the values of {} for which {}", plan.counts_groups ? "Count" : "Find",
                         target, bound);
    case Shape::per_group:
      return fmt::format("Find {} for each value of {}, and average those", aggregate, target);
    case Shape::contrast:
      return contrast_reading(plan, aggregate);
    case Shape::exists:
      return "Whether there is any row";
    case Shape::all:
      return "Whether in every row " + all_of(plan.focus);
    case Shape::leads:
      return fmt::format("Whether {} in {}", all_of(plan.focus), leading_row(plan));
  }
  return {};
}

}  // namespace

std::string plan_reading(const Plan& plan, const Grounding& grounding) {
  auto reading = operation_reading(plan, grounding.question);
  if (grounding.question.rounding) reading += " (rounded)";
  const auto& tables = grounding.profile.tables;
  auto table = tables.size() > 1 ? " of " + tables[plan.table].name : "";
  const auto joins = joins_for(plan, grounding.profile).value();
  for (const auto* join : joins)
    table += fmt::format(" (with {}, by {})", tables[join->key->table].name,
                         join->from->column->column.name);
  if (plan.where.empty()) return table.empty() ? reading : reading + ", over all rows" + table;
  const bool direct =
      plan.shape == Shape::exists ||
      (plan.shape == Shape::total && plan.aggregate == Aggregate::count && !plan.bound);
  return reading + (direct ? "" : ", in the rows") + table + " where " + all_of(plan.where);
}

}  // namespace rowsight

// Whether what a plan gives suits the question.

#include <algorithm>
#include <cmath>

#include "planner/rank/features.h"

namespace rowsight {

void score_result(const Plan& plan, const Rows& result, const Grounding& grounding,
                  Scorecard& card) {
  const auto& question = grounding.question;
  const auto shape = shape_name(plan.shape);
  if (result.rows.empty() || is_null(result.rows[0][0]) ||
      !std::isfinite(to_number(result.rows[0][0]).value_or(0)))
    return card.add({"result", "empty"});
  const auto size = result.rows.size();
  const auto* amount = size == 1 ? "one" : size <= 3 ? "few" : size <= 20 ? "several" : "many";
  const bool plural = question.head.any() &&
                      question.words[extent(question.head).end - 1].text.ends_with("s") &&
                      question.asks != "many";
  card.add({"result", shape, amount, plural || plan.last_rank > plan.first_rank ? "plural" : ""});
  const auto& first = result.rows[0][0];
  if (const auto* truth = std::get_if<bool>(&first))
    card.add({"result", shape, *truth ? "true" : "false", question.claim ? "claim" : ""});
  if (const auto number = to_number(first);
      number && size == 1 && *number <= 1 && *number == std::trunc(*number))
    card.add({"result", shape, aggregate_name(plan.aggregate),
              *number < 0    ? "negative"
              : *number == 0 ? "zero"
                             : "1"});
  if (plan.aggregate == Aggregate::count && !plan.where.empty() &&
      to_number(first) == static_cast<double>(grounding.profile.tables[plan.table].rows))
    card.add({"result", "every row"});
  // The answer is seldom something that the question already said, unless it offers a choice.
  const auto words = words_of(to_text(first));
  const auto said = [&](const Word& word) {
    return std::ranges::find(question.words, word.text, &Word::text) != question.words.end();
  };
  if (size == 1 && plan.target != nullptr && !words.empty() && std::ranges::all_of(words, said))
    card.add({"result", "repeats question", question.has("or") ? "choice" : ""});
}

void score_reading_load(const Plan& plan, double rows, Scorecard& card) {
  const bool filters = std::ranges::any_of(
      plan.conditions(), [](const Condition* condition) { return condition->kind == "text"; });
  card.add({"reads",
            rows == 0   ? "no row"
            : rows <= 2 ? "one row"
                        : "rows",
            shape_name(plan.shape), filters ? "filtered" : "unfiltered"});
  if (rows == 0) card.add({"result", "empty"});
  if (rows == 1 && plan.shape != Shape::list) card.add({"reads one row for more"});
}

}  // namespace rowsight

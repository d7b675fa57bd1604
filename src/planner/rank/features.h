#pragma once

#include <array>
#include <optional>

#include "planner/plan.h"
#include "planner/rank/scorecard.h"

namespace rowsight {

/// How far each word of the question is accounted for, from 0 to 1.
using Coverage = std::array<double, most_question_words>;

/// Scores how well the plan fits the question: which words it explains, by what, and which of its
/// parts nothing in the question asked for. Returns what it explains.
Coverage score_plan(const Plan& plan, const Grounding& grounding, Scorecard& card);

/// What a condition adds to a plan's score, whatever else the plan does.
double condition_gain(const Condition& condition, const Grounding& grounding,
                      const Weights& weights);

/// Scores how well a result suits the question.
void score_result(const Plan& plan, const Rows& result, const Grounding& grounding,
                  Scorecard& card);

/// The same for a plan that reads text, of which only the number of rows to read is known.
void score_reading_load(const Plan& plan, double rows, Scorecard& card);

/// Whether the cue asks for groups, as in "by month", and nothing accounts for their column.
bool leaves_group(const Cue& cue, const Coverage& coverage, const Grounding& grounding);

}  // namespace rowsight

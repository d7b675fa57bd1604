#pragma once

#include "planner/advisor.h"
#include "planner/plan.h"

namespace rowsight {

/// Words the questions that the plan's text steps put to each row. A comparison or difference of
/// numbers becomes readings of those numbers, with the arithmetic in SQL. Where the question names
/// someone, the plan gains a test that the text mentions them.
void word_text_steps(Grounding& grounding, Plan& plan, Advisor& advisor);

}  // namespace rowsight

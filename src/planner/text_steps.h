#pragma once

#include "planner/advisor.h"
#include "planner/plan.h"

namespace rowsight {

/// Whether no column or value plainly accounts for the word.
bool is_open(const Grounding& grounding, std::size_t word);

/// If there is free text, and words that no column accounts for, offers the planner a test and
/// two fields that read that text. What they ask of each row is settled only for the chosen plan.
void add_text_steps(Grounding& grounding, Database& database);

/// Words the questions that the plan's text steps put to each row.
void word_text_steps(Grounding& grounding, const Plan& plan, Advisor& advisor);

}  // namespace rowsight

#pragma once

#include "planner/plan.h"

namespace rowsight {

/// Whether no column or value plainly accounts for the word.
bool is_open(const Grounding& grounding, std::size_t word);

/// If there is free text, and words that no column accounts for, offers the planner a test and
/// two fields that read that text. What they ask of each row is settled only for the chosen plan.
void add_text_steps(Grounding& grounding, Database& database);

/// The SQL that calls an `ai_*` function on the text.
std::string text_call(std::string_view function, const Field& text, const std::string& question);

}  // namespace rowsight

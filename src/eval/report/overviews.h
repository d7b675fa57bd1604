// Analyses with one row of figures for each method.
#pragma once

#include <cstdint>

#include "eval/report/sections.h"

namespace rowsight {

enum class Metric : std::uint8_t { accuracy, exact_match, bleu, rouge_l, judge };

// Each returns whether it had anything to show.

/// Methods against datasets, as in a paper's main table.
bool write_main_table(Document& document, const std::vector<Comparison>& comparisons,
                      Metric metric);
/// Accuracy and cost, on the questions that every method was asked.
bool write_shared_questions(Document& document, const Comparison& comparison);
bool write_reasoning_length(Document& document, const Comparison& comparison);
bool write_calls(Document& document, const Comparison& comparison);
/// What the passes of `rot` left out.
bool write_skipped(Document& document, const Comparison& comparison);

}  // namespace rowsight

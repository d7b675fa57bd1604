#pragma once

#include "rowsight/authoring.h"

namespace rowsight::authoring {

/// For a finished benchmark, writes each table with facts in place of its free text, and as prose
/// alone; and variants.jsonl, which asks each question that survives of all three.
void write_variants(Engine& engine, const GenerateOptions& options,
                    const std::vector<std::string>& text_columns, Control& control);

}  // namespace rowsight::authoring

#pragma once

#include <string>
#include <vector>

#include "planner/ground/grounding.h"

namespace rowsight {

/// The columns that the model is shown: all of them, or of a wide table those that the question
/// touches and the first few.
std::vector<const Field*> shown_columns(const Grounding& grounding);

/// Whether the model is shown every value of the column.
bool shows_all_values(const Field& field, const Profile& profile);

/// The tables as the model sees them: names, kinds and a few values, in bounded space.
std::string schema_text(const Grounding& grounding);

}  // namespace rowsight

#pragma once

#include "authoring/templates.h"

namespace rowsight::authoring {

/// Why `paraphrase` may ask something else than the draft; empty if it asks the same. It must name
/// the same columns, values, numbers and cues in the same order, except that its opening may move
/// to its end. A name may become its initials.
std::string paraphrase_fault(const Draft& draft, const std::string& paraphrase);

}  // namespace rowsight::authoring

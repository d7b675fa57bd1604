#pragma once

#include <string>

#include "methods/follow_up/request.h"

namespace rowsight::follow_up {

/// The last question with the follow-up's conditions and groups in place of its own. It serves
/// where there is no query to change: after a summary, a trend, or a question that found nothing.
std::string rephrase(const Grounding& last, const Grounding& follow_up, const Request& request,
                     const Outline& outline);

/// The question with the words blanked out, and without the space and commas that they leave.
std::string leave_out(const Question& question, const WordSet& words);

}  // namespace rowsight::follow_up

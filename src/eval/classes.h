// The papers sort errors, and reasons for further passes, by hand. Here a judge model does it. A
// scheme has the name of its analysis, and its classes are listed in its prompt.
#pragma once

#include "eval/run_log.h"
#include "model/prompt.h"

namespace rowsight {

/// Whether the analysis is a scheme that has a class for this attempt.
bool falls_under(const Attempt& attempt, const std::string& analysis);

/// The class of an attempt whose reasoning there is no need to read; else empty.
std::string obvious_class(const Attempt& attempt, const std::string& scheme);
/// Shows the judge the method's last request, which holds the table, and the reply to it.
Prompt class_prompt(const Attempt& attempt, const std::string& scheme);
/// The class that the reply names first; empty if it names none.
std::string class_in(const std::string& reply, const std::string& scheme);
/// In the paper's order.
std::vector<std::string> classes_of(const std::string& scheme);

}  // namespace rowsight

#pragma once

#include <optional>
#include <string>

#include "methods/method.h"

namespace rowsight {

/// Answers a question that asks for themes, a summary, a new column, a trend, oddities or an
/// overview. Gives nothing for any other, without having used the model.
std::optional<Answer> answer_open_question(MethodContext& context, const std::string& question);

}  // namespace rowsight

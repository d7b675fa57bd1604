#pragma once

#include <string>
#include <string_view>

#include "model/model.h"

namespace rowsight {

/// A long text comes before the question, so that the model's state after it serves every later
/// question. A short one comes after it, so that all rows share the question.
bool is_long(std::string_view text);

/// The prompt `read/NAME_short` or, for a long text, `read/long` continued by `read/NAME_long`.
Prompt reading_prompt(const std::string& name, std::string_view text, PromptValues values);

/// Changes whenever a prompt does.
std::string prompts_version();

/// The word as a continuation of the prompt: after a space, if the reply has begun.
std::string as_reply(const Prompt& prompt, std::string_view word);

}  // namespace rowsight

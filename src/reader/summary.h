#pragma once

#include <optional>

#include "model/model.h"

namespace rowsight {

/// Summarises as many texts at a time as fit, then those summaries, until one is left. Sentences
/// with a number or a name that is in none of the texts are dropped. Nothing if none remains.
std::optional<std::string> summarize_texts(Model& model, const std::string& instruction,
                                           std::span<const std::string> texts, Control& control);

}  // namespace rowsight

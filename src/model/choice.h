#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "model/hub/store.h"
#include "model/model.h"

// Which model answers when the user names none.

namespace rowsight {

inline constexpr const char* default_model = "Qwen/Qwen3-4B-GGUF:Q4_K_M";
inline constexpr const char* tested_model = "HuggingFaceTB/SmolLM2-1.7B-Instruct:Q4_K_M";

struct Choice {
  std::string model;
  std::string reason;  ///< Why it stands in for the default; empty if it does not.
};

std::optional<Choice> remembered_choice();
void remember(const Choice& choice);
void forget_choice();

using ModelOpener = std::function<std::shared_ptr<Model>(const ModelFile&)>;

/// The remembered model. On first use the default, unless the hub refuses it, memory is short or it
/// fails the self-check: then the tested model. The outcome is said and remembered.
std::shared_ptr<Model> open_chosen(const ModelOpener& open, Control& control);

}  // namespace rowsight

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "model/hub/store.h"

// Which model answers when the user names none.

namespace rowsight {

/// The models that may do one kind of work.
struct Candidates {
  const char* preferred;
  const char* tested;
  double memory_bytes;  ///< What the preferred one needs, with the tables and the system.
  Sight sight;
  const char* choice_file;
  const char* way_to_change;
};

inline constexpr Candidates language_models{"Qwen/Qwen3-4B-GGUF:Q4_K_M",
                                            "HuggingFaceTB/SmolLM2-1.7B-Instruct:Q4_K_M",
                                            6e9,
                                            Sight::unneeded,
                                            "model.json",
                                            "`rowsight models use`"};
/// A vision model is held beside a language model.
inline constexpr Candidates vision_models{"Qwen/Qwen3-VL-2B-Instruct-GGUF:Q4_K_M",
                                          "HuggingFaceTB/SmolVLM-256M-Instruct:Q8_0",
                                          9e9,
                                          Sight::needed,
                                          "vision.json",
                                          "--role vision=NAME"};

struct Choice {
  std::string model;
  std::string reason;  ///< Why it stands in for the default; empty if it does not.
};

std::optional<Choice> remembered_choice(const Candidates& candidates = language_models);
void remember(const Choice& choice, const Candidates& candidates = language_models);
void forget_choice(const Candidates& candidates = language_models);

/// The remembered model. On first use the preferred one, unless the hub refuses it, memory is
/// short, or `is_sound` says no or throws: then the tested one. The outcome is said and remembered.
ModelFile choose_model(const Candidates& candidates,
                       const std::function<bool(const ModelFile&)>& is_sound,
                       const Control& control);

}  // namespace rowsight

#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/embedded/chat_template.h"
#include "model/embedded/scheduler.h"
#include "model/embedded/vocabulary.h"
#include "model/model.h"

namespace rowsight::embedded {

/// The parts that generating and scoring work with.
struct LanguageModel {
  const Vocabulary& vocabulary;
  ChatTemplate chat;
  Scheduler scheduler;
  std::size_t context_tokens;
  bool thinking;

  /// The error for a request that needs more than `context_tokens`.
  [[nodiscard]] std::string too_long(std::size_t tokens) const {
    return fmt::format("The prompt needs {} tokens, but the model takes at most {}.", tokens,
                       context_tokens);
  }
};

std::vector<Generation> generate(LanguageModel& model, std::span<const GenerateRequest> requests,
                                 const Control& control);
std::vector<Scores> score(LanguageModel& model, std::span<const ScoreRequest> requests,
                          const Control& control);

}  // namespace rowsight::embedded

#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/embedded/context.h"

namespace rowsight::embedded {

/// The most tokens computed at once. Larger batches are no faster on a CPU.
constexpr std::size_t batch_tokens = 512;

/// An extension that is under way.
struct Pending {
  const Extension* extension;
  std::size_t done = 0;

  [[nodiscard]] TokenSpan rest() const { return TokenSpan(extension->tokens).subspan(done); }
};

/// One batch: a forest of tokens, in which each extension follows one path from a root.
struct BatchPlan {
  struct Entry {
    Token token;
    std::size_t position;
    bool logits = false;
    std::vector<std::size_t> steps;  ///< Those that pass through this entry.
  };
  struct Step {
    Pending* pending;
    std::vector<std::size_t> entries;
  };
  std::vector<Entry> entries;
  std::vector<Step> steps;
};

/// Chooses the next batch, and reorders `pending`. Without `branching`, paths that begin alike
/// stop where they part, so that each tree is a single line.
BatchPlan plan_batch(std::span<Pending> pending, bool branching);

}  // namespace rowsight::embedded

#include "model/embedded/batch_plan.h"

namespace rowsight::embedded {
namespace {

/// Each prediction takes four bytes per word of the vocabulary.
constexpr std::size_t batch_logits = 128;

std::uint64_t state(const Pending& pending) { return pending.extension->sequence->state(); }

bool comes_before(const Pending& a, const Pending& b) {
  if (state(a) != state(b)) return state(a) < state(b);
  return std::ranges::lexicographical_compare(a.rest(), b.rest());
}

std::size_t shared_tokens(const Pending& a, const Pending& b) {
  return state(a) == state(b) ? common_length(a.rest(), b.rest()) : 0;
}

/// Divides the work evenly, since a small last batch would be slow.
std::size_t even_batch_size(std::span<const Pending> sorted) {
  std::size_t total = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i)
    total += sorted[i].rest().size() - (i == 0 ? 0 : shared_tokens(sorted[i - 1], sorted[i]));
  const auto batches = (total + batch_tokens - 1) / batch_tokens;
  return (total + batches - 1) / batches;
}

/// How far the first goes together with all that share its next token.
std::size_t trunk_length(std::span<const Pending> sorted) {
  auto length = sorted.front().rest().size();
  for (const auto& other : sorted.subspan(1)) {
    const auto shared = shared_tokens(sorted.front(), other);
    if (shared == 0) break;
    length = std::min(length, shared);
  }
  return length;
}

}  // namespace

BatchPlan plan_batch(std::span<Pending> pending, bool branching) {
  std::ranges::stable_sort(pending, comes_before);
  const auto room = even_batch_size(pending);
  BatchPlan plan;
  std::size_t logits = 0;
  std::vector<std::size_t> path;  // The previous extension's entries.
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const auto& extension = *pending[i].extension;
    const auto rest = pending[i].rest();
    const auto shared = i == 0 ? 0 : shared_tokens(pending[i - 1], pending[i]);
    path.resize(std::min(path.size(), shared));
    auto length = rest.size();
    if (!branching) length = shared > 0 ? path.size() : trunk_length(pending.subspan(i));
    while (path.size() < length && plan.entries.size() < room && logits < batch_logits) {
      const bool predicts = pending[i].done + path.size() >= extension.logits_from;
      logits += predicts ? 1 : 0;
      plan.entries.push_back({rest[path.size()], extension.sequence->size() + path.size()});
      path.push_back(plan.entries.size() - 1);
    }
    if (path.empty()) continue;
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
      auto& entry = plan.entries[path[depth]];
      entry.logits |= pending[i].done + depth >= extension.logits_from;
      entry.steps.push_back(plan.steps.size());
    }
    plan.steps.push_back({&pending[i], path});
  }
  return plan;
}

}  // namespace rowsight::embedded

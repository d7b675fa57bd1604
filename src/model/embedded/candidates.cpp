#include "model/embedded/candidates.h"

#include <cmath>
#include <functional>
#include <limits>

namespace rowsight::embedded {

Candidates::Candidates(std::vector<Tokens> continuations, double beam) : beam_(beam) {
  for (auto& tokens : continuations) candidates_.push_back({std::move(tokens)});
}

void Candidates::see(TokenSpan path, const Logits& logits) {
  for (auto& [tokens, scored, logprob] : candidates_)
    if (scored == path.size() && scored < tokens.size() && common_length(tokens, path) == scored)
      logprob += logits.logprob(tokens[scored++]);
}

std::vector<const Candidates::Candidate*> Candidates::open() const {
  double best = -std::numeric_limits<double>::infinity();
  for (const auto& candidate : candidates_)
    if (candidate.scored == candidate.tokens.size()) best = std::max(best, candidate.logprob);
  std::vector<const Candidate*> open;
  for (const auto& candidate : candidates_)
    if (candidate.scored < candidate.tokens.size() && candidate.logprob >= best - beam_)
      open.push_back(&candidate);
  return open;
}

std::vector<TokenSpan> Candidates::frontier() const {
  std::vector<TokenSpan> paths;
  for (const auto* candidate : open())
    paths.push_back(TokenSpan(candidate->tokens).first(candidate->scored));
  return paths;
}

/// Adds the path that scores up to `stride` more tokens of the candidate.
void Candidates::Wave::add(const Candidate& candidate, std::size_t stride) {
  const auto unscored = candidate.tokens.size() - candidate.scored;
  cut_short |= stride < unscored;
  const auto path =
      TokenSpan(candidate.tokens).first(candidate.scored - 1 + std::min(stride, unscored));
  auto covered = candidate.scored - 1;
  Path* extended = nullptr;
  for (auto& other : paths) {
    const auto common = common_length(path, other.tokens);
    if (common == path.size()) return;
    if (common == other.tokens.size()) extended = &other;
    covered = std::max(covered, common);
  }
  tokens += path.size() - covered;
  if (extended != nullptr)
    extended->tokens = path;
  else
    paths.push_back({path, candidate.scored});
}

std::vector<Candidates::Path> Candidates::next_wave(std::size_t tokens,
                                                    std::size_t most_paths) const {
  constexpr auto all = std::numeric_limits<std::size_t>::max();
  const bool pruning = std::isfinite(beam_);
  auto order = open();
  if (pruning)
    std::ranges::stable_sort(order, std::greater(), &Candidate::logprob);
  else
    std::ranges::sort(order, {}, &Candidate::tokens);
  // Short strides waste least on losers, but a wave must be large enough to be worth a batch.
  for (std::size_t stride = pruning ? 2 : all;; stride *= 2) {
    Wave wave;
    for (const auto* candidate : order) {
      if (wave.paths.size() >= most_paths || (pruning && wave.tokens >= tokens)) break;
      // The leader runs to its end, because only a finished continuation lets others be dropped.
      wave.add(*candidate, wave.paths.empty() ? all : stride);
    }
    if (!wave.cut_short || 2 * wave.tokens >= tokens) return wave.paths;
  }
}

std::vector<double> Candidates::logprobs() const {
  std::vector<double> values;
  values.reserve(candidates_.size());
  for (const auto& candidate : candidates_) values.push_back(candidate.logprob);
  return values;
}

}  // namespace rowsight::embedded

#pragma once

#include <cstddef>
#include <vector>

#include "model/embedded/logits.h"
#include "model/embedded/tokens.h"

namespace rowsight::embedded {

/// The continuations of one prompt, and how far each is scored.
class Candidates {
 public:
  /// A beginning of continuations, to be read by the model.
  struct Path {
    TokenSpan tokens;
    std::size_t known;  ///< Predictions after fewer tokens than this have been seen.
  };

  Candidates(std::vector<Tokens> continuations, double beam);

  /// Takes the prediction that follows `path`. Those for its beginnings must have come before.
  void see(TokenSpan path, const Logits& logits);
  /// For each continuation still in the race, the tokens up to its first unscored one.
  [[nodiscard]] std::vector<TokenSpan> frontier() const;
  /// What to read next, most promising first; nothing once all is scored or dropped. With a beam
  /// it comes to about `tokens` distinct tokens, and otherwise to all that are left.
  [[nodiscard]] std::vector<Path> next_wave(std::size_t tokens, std::size_t most_paths) const;
  [[nodiscard]] std::vector<double> logprobs() const;

 private:
  struct Candidate {
    Tokens tokens;
    std::size_t scored = 0;
    double logprob = 0;  ///< Of the scored tokens.
  };
  struct Wave {
    std::vector<Path> paths;
    std::size_t tokens = 0;
    bool cut_short = false;
    void add(const Candidate& candidate, std::size_t stride);
  };
  [[nodiscard]] std::vector<const Candidate*> open() const;

  std::vector<Candidate> candidates_;
  double beam_;
};

}  // namespace rowsight::embedded

#pragma once

#include <random>
#include <span>

#include "model/embedded/tokens.h"

namespace rowsight::embedded {

/// The model's prediction of one next token. Views memory that the next batch overwrites.
class Logits {
 public:
  explicit Logits(std::span<const float> values);

  [[nodiscard]] double logprob(Token token) const;
  /// The likeliest token at temperature 0; otherwise uses exactly one random number.
  [[nodiscard]] Token sample(double temperature, std::mt19937& random) const;

 private:
  [[nodiscard]] float weight(float value, float temperature) const;
  [[nodiscard]] double total_weight(float temperature) const;

  std::span<const float> values_;
  Token likeliest_;
  float highest_;
  double log_total_;
};

}  // namespace rowsight::embedded

#include "model/embedded/logits.h"

#include <cmath>

#include "rowsight/error.h"

namespace rowsight::embedded {

Logits::Logits(std::span<const float> values)
    : values_(values),
      likeliest_(static_cast<Token>(std::ranges::max_element(values) - values.begin())),
      highest_(values[static_cast<std::size_t>(likeliest_)]),
      log_total_(highest_ + std::log(total_weight(1))) {
  if (!std::isfinite(log_total_))
    throw Error(
        "The model computes invalid numbers, so its file is probably damaged; download it again "
        "or name another model with --model.");
}

float Logits::weight(float value, float temperature) const {
  constexpr float negligible = -25;
  const float exponent = (value - highest_) / temperature;
  return exponent < negligible ? 0 : std::exp(exponent);
}

double Logits::total_weight(float temperature) const {
  double total = 0;
  for (const float value : values_) total += weight(value, temperature);
  return total;
}

double Logits::logprob(Token token) const {
  return values_[static_cast<std::size_t>(token)] - log_total_;
}

Token Logits::sample(double temperature, std::mt19937& random) const {
  const auto heat = static_cast<float>(temperature);
  if (heat <= 0) return likeliest_;
  double left = total_weight(heat) * std::ldexp(static_cast<double>(random()), -32);
  for (std::size_t token = 0; token < values_.size(); ++token) {
    left -= weight(values_[token], heat);
    if (left < 0) return static_cast<Token>(token);
  }
  return likeliest_;
}

}  // namespace rowsight::embedded

#include "optimise.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rowsight {
namespace {

constexpr std::size_t least_tables = 4;
constexpr int steps = 150;
constexpr double step_size = 0.12;
constexpr double pull_to_prior = 1.5;
/// Features that name a word are many and each is rare, so they must earn their weight.
constexpr double pull_to_zero = 0.25;

using Sparse = std::vector<std::pair<std::size_t, double>>;

std::vector<std::string> usable_features(const std::vector<Example>& examples,
                                         const Weights& priors) {
  std::map<std::string, std::set<std::string_view>> tables;
  for (const auto& example : examples)
    for (const auto& choice : example.choices)
      for (const auto& [name, value] : choice.features)
        tables[name].insert(example.item->tables.front());
  for (const auto& [name, weight] : priors) tables[name];
  std::vector<std::string> names;
  for (const auto& [name, seen_with] : tables)
    if (seen_with.size() >= least_tables || priors.contains(name)) names.push_back(name);
  return names;
}

/// Adds the gradient of the log of the right choices' summed probability.
void add_gradient(const Example& example, const std::vector<Sparse>& choices,
                  const std::vector<double>& weights, std::vector<double>& gradient) {
  std::vector<double> odds;
  odds.reserve(choices.size());
  for (const auto& features : choices) {
    auto& score = odds.emplace_back();
    for (const auto& [index, value] : features) score += weights[index] * value;
  }
  const double highest = std::ranges::max(odds);
  double all = 0;
  double right = 0;
  for (std::size_t i = 0; i < odds.size(); ++i) {
    odds[i] = std::exp(odds[i] - highest);
    all += odds[i];
    if (example.choices[i].right) right += odds[i];
  }
  for (std::size_t i = 0; i < odds.size(); ++i) {
    const double pull = (example.choices[i].right ? odds[i] / right : 0) - odds[i] / all;
    for (const auto& [index, value] : choices[i])
      gradient[index] += example.importance * pull * value;
  }
}

}  // namespace

Weights optimise(const std::vector<Example>& examples, const Weights& priors) {
  const auto names = usable_features(examples, priors);
  std::unordered_map<std::string_view, std::size_t> index;
  std::vector<double> prior;
  for (const auto& name : names) {
    index[name] = prior.size();
    prior.push_back(priors.contains(name) ? priors.at(name) : 0);
  }
  std::vector<std::vector<Sparse>> sparse(examples.size());
  for (std::size_t i = 0; i < examples.size(); ++i)
    for (const auto& choice : examples[i].choices) {
      auto& features = sparse[i].emplace_back();
      for (const auto& [name, value] : choice.features)
        if (const auto found = index.find(name); found != index.end())
          features.emplace_back(found->second, value);
    }

  // Adam, with a step that shrinks to nothing, and a proximal step for the pull to zero.
  auto weights = prior;
  std::vector<double> momentum(names.size());
  std::vector<double> variance(names.size());
  for (int step = 1; step <= steps; ++step) {
    std::vector<double> gradient(names.size());
    for (std::size_t i = 0; i < examples.size(); ++i)
      add_gradient(examples[i], sparse[i], weights, gradient);
    for (std::size_t i = 0; i < names.size(); ++i) {
      gradient[i] -= pull_to_prior * (weights[i] - prior[i]);
      momentum[i] = 0.8 * momentum[i] + 0.2 * gradient[i];
      variance[i] = 0.98 * variance[i] + 0.02 * gradient[i] * gradient[i];
      const double rate = step_size * (1.0 - (step - 1.0) / steps) /
                          (std::sqrt(variance[i] / (1 - std::pow(0.98, step))) + 0.1);
      const double offset = weights[i] - prior[i] + rate * momentum[i];
      weights[i] =
          prior[i] + std::copysign(std::max(0.0, std::abs(offset) - rate * pull_to_zero), offset);
    }
  }
  Weights fitted;
  for (std::size_t i = 0; i < names.size(); ++i)
    if (std::abs(weights[i]) >= 0.03) fitted[names[i]] = weights[i];
  return fitted;
}

}  // namespace rowsight

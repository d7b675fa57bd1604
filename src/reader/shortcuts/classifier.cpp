#include "reader/shortcuts/classifier.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>
#include <numeric>

#include "util/text.h"

#include "model/replies.h"

namespace rowsight {
namespace {

constexpr std::size_t word_hashes = std::size_t{1} << 16;
/// The inverse of the penalty on large weights.
constexpr double looseness = 2;
constexpr int passes = 15;

/// Gives the vector of words a length of one, like the embedding.
double word_value(const Features& features) {
  return 1 / std::sqrt(std::max<double>(static_cast<double>(features.words.size()), 1));
}

std::vector<double> chances_from(std::vector<double> scores, double sharpness) {
  for (auto& score : scores) score *= sharpness;
  return softmax(scores);
}

/// The share of label `place` when `label` has `chance` and the others split the rest.
double share_of(std::size_t place, std::size_t label, double chance, std::size_t labels) {
  return place == label ? chance : (1 - chance) / static_cast<double>(labels - 1);
}

}  // namespace

Features::Features(std::string_view text, std::vector<float> vector) : meaning(std::move(vector)) {
  const auto in_word = [](unsigned char byte) { return byte > 127 || std::isalnum(byte) != 0; };
  const auto plain = fold(text);
  std::size_t previous = 0;
  for (auto start = std::ranges::find_if(plain, in_word); start != plain.end();) {
    const auto end = std::find_if_not(start, plain.end(), in_word);
    const auto hash = std::hash<std::string_view>()({start, end});
    words.push_back(static_cast<std::uint16_t>(hash));
    words.push_back(static_cast<std::uint16_t>((previous * 31 + hash) >> 16));
    previous = hash;
    start = std::find_if(end, plain.end(), in_word);
  }
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  words.shrink_to_fit();
}

Classifier::Classifier(std::size_t labels, std::size_t dimensions)
    : labels_(labels), weights_(labels, std::vector<float>(dimensions + word_hashes + 1)) {}

std::vector<double> Classifier::scores(const Features& features) const {
  const auto& [meaning, words] = features;
  std::vector<double> all;
  all.reserve(labels_);
  for (const auto& weights : weights_) {
    double of_words = 0;
    for (const auto word : words) of_words += weights[meaning.size() + word];
    all.push_back(std::transform_reduce(meaning.begin(), meaning.end(), weights.begin(), 0.0F) +
                  of_words * word_value(features) + weights.back());
  }
  return all;
}

void Classifier::improve(std::size_t example) {
  constexpr double squared_length = 3;  // The embedding, the words and the bias.
  constexpr double step = 1 / (1 + looseness * squared_length / 2);
  const auto& [features, label, chance] = examples_[example];
  const auto& [meaning, words] = *features;
  const auto chances = chances_from(scores(*features), 1);
  for (std::size_t place = 0; place < labels_; ++place) {
    auto& dual = duals_[example * labels_ + place];
    const double change = step * (share_of(place, label, chance, labels_) - chances[place] - dual);
    dual += change;
    auto& weights = weights_[place];
    const auto shift = static_cast<float>(looseness * change);
    for (std::size_t i = 0; i < meaning.size(); ++i) weights[i] += shift * meaning[i];
    const auto word_shift = static_cast<float>(shift * word_value(*features));
    for (const auto word : words) weights[meaning.size() + word] += word_shift;
    weights.back() += shift;
  }
}

void Classifier::learn(std::span<const Example> more) {
  examples_.insert(examples_.end(), more.begin(), more.end());
  duals_.resize(examples_.size() * labels_);
  std::vector<std::size_t> order(examples_.size());
  std::iota(order.begin(), order.end(), 0);
  for (int pass = 0; pass < passes; ++pass) {
    std::shuffle(order.begin(), order.end(), random_);
    for (const auto example : order) improve(example);
  }
}

void Classifier::calibrate(std::span<const Example> unseen) {
  // Examples without one mistake do not show that there are none.
  const double trust = 1 - 0.25 / static_cast<double>(unseen.size() + 1);
  constexpr int steps = 24;
  const auto sharpness_at = [](std::size_t step) {
    return std::exp2(static_cast<double>(step) / 4 - 2);
  };
  std::vector<double> losses(steps);
  for (const auto& example : unseen) {
    const auto own = scores(*example.features);
    for (std::size_t step = 0; step < losses.size(); ++step) {
      const auto chances = chances_from(own, sharpness_at(step));
      for (std::size_t place = 0; place < labels_; ++place)
        losses[step] -= share_of(place, example.label, trust, labels_) *
                        std::log(chances[place] + std::numeric_limits<double>::min());
    }
  }
  sharpness_ = sharpness_at(std::ranges::min_element(losses) - losses.begin());
}

Prediction Classifier::predict(const Features& features) const {
  const auto chances = chances_from(scores(features), sharpness_);
  const auto best = std::ranges::max_element(chances);
  return {static_cast<std::int16_t>(best - chances.begin()), static_cast<float>(1 - *best)};
}

}  // namespace rowsight

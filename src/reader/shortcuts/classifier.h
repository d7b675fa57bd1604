#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <string_view>
#include <vector>

namespace rowsight {

/// A text as the classifier sees it.
struct Features {
  Features(std::string_view text, std::vector<float> vector);

  std::vector<float> meaning;        ///< Its embedding.
  std::vector<std::uint16_t> words;  ///< Hashes of its words and of neighbouring pairs of them.
};

/// What the model said of a text. The features must outlive the classifier.
struct Example {
  const Features* features = nullptr;
  std::size_t label = 0;
  double chance = 1;  ///< Of the label; the other labels share the rest.
};

struct Prediction {
  std::int16_t label = 0;
  float risk = 0;  ///< The estimated chance that the model would say otherwise.
};

/// Logistic regression with two or more labels, fitted to the model's probabilities by dual
/// coordinate ascent, which needs no step size and goes on from the last fit.
class Classifier {
 public:
  Classifier(std::size_t labels, std::size_t dimensions);

  /// Fits these examples together with all earlier ones.
  void learn(std::span<const Example> more);
  /// Scales the risks to the mistakes made on examples that it has not learnt.
  void calibrate(std::span<const Example> unseen);
  [[nodiscard]] Prediction predict(const Features& features) const;
  [[nodiscard]] std::size_t examples() const { return examples_.size(); }

 private:
  [[nodiscard]] std::vector<double> scores(const Features& features) const;
  void improve(std::size_t example);

  std::size_t labels_;
  /// For each label: a weight for each dimension, then one for each word hash, then the bias.
  std::vector<std::vector<float>> weights_;
  std::vector<Example> examples_;
  std::vector<double> duals_;  ///< For each example, one for each label.
  double sharpness_ = 1;
  std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed): fits must repeat.
};

}  // namespace rowsight

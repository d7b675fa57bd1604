#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace rowsight {

/// The ranker: a weight for each named feature. Features that it lacks count for nothing.
using Weights = std::unordered_map<std::string, double>;
using Features = std::vector<std::pair<std::string, double>>;

/// Reads lines of a name, a tab and a weight.
Weights parse_weights(std::string_view text);
/// Those of `weights.tsv`, which `fitting/` makes.
const Weights& fitted_weights();

/// A feature's name, from its parts.
std::string feature_name(std::initializer_list<std::string_view> parts);

/// Adds up weighted features, and lists them in `record` if there is one.
class Scorecard {
 public:
  explicit Scorecard(const Weights& weights, Features* record = nullptr)
      : weights_(weights), record_(record) {}

  void add(std::initializer_list<std::string_view> parts, double value = 1);
  void add(const Features& features);
  [[nodiscard]] double total() const { return total_; }

 private:
  const Weights& weights_;
  Features* record_;
  double total_ = 0;
};

}  // namespace rowsight

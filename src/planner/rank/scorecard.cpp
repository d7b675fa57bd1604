#include "planner/rank/scorecard.h"

#include "util/resources.h"
#include "util/text.h"

namespace rowsight {

Weights parse_weights(std::string_view text) {
  Weights weights;
  for (const auto& line : split(text, "\n"))
    if (const auto tab = line.find('\t'); tab != std::string::npos)
      weights[line.substr(0, tab)] = std::stod(line.substr(tab + 1));
  return weights;
}

const Weights& fitted_weights() {
  static const Weights weights = parse_weights(resource("src/planner/weights.tsv"));
  return weights;
}

std::string feature_name(std::initializer_list<std::string_view> parts) {
  std::string name;
  name.reserve(48);
  for (const auto part : parts) {
    if (!name.empty()) name += '|';
    name += part;
  }
  return name;
}

void Scorecard::add(std::initializer_list<std::string_view> parts, double value) {
  if (value == 0) return;
  auto name = feature_name(parts);
  if (const auto found = weights_.find(name); found != weights_.end())
    total_ += found->second * value;
  if (record_ != nullptr) record_->emplace_back(std::move(name), value);
}

void Scorecard::add(const Features& features) {
  for (const auto& [name, value] : features) add({name}, value);
}

}  // namespace rowsight

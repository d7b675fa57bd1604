#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "eval/dataset.h"
#include "planner/rank/scorecard.h"

namespace rowsight {

/// A candidate of one question, or the view that none is right.
struct Choice {
  std::string sql;  ///< Empty for that view.
  Features features;
  bool right = false;
};

struct Example {
  const Item* item = nullptr;
  double importance = 1;
  std::vector<Choice> choices;
};

/// Results of queries, by table and SQL, so that a later round runs only new ones.
using ResultCache = std::map<std::string, std::optional<Rows>>;

/// Plans each question with these weights, and marks the candidates that give its gold answer.
std::vector<Example> collect_examples(const std::vector<Item>& items, const Weights& weights,
                                      ResultCache& cache);

}  // namespace rowsight

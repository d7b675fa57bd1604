#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/model.h"
#include "planner/ground/grounding.h"

namespace rowsight {

struct Rewording {
  std::string text;   ///< Empty if the model failed to give one.
  double chance = 0;  ///< How likely the model found it; 0 if it cannot say.
};

/// Puts the planner's questions to the model. The model reads and chooses; it computes nothing.
class Advisor {
 public:
  Advisor(Model& model, Control& control) : model_(model), control_(control) {}

  /// Asks what each word that no spelling matched refers to, and adds that to the grounding.
  void link_open_words(Grounding& grounding);

  /// The log-likelihood of each query as the question's SQL. Nothing if the model cannot say.
  std::optional<std::vector<double>> likelihoods(const Grounding& grounding,
                                                 std::span<const std::string> queries);

  /// Queries that the model writes freely: its best, then sampled ones.
  std::vector<std::string> write_queries(const Grounding& grounding, std::size_t count);

  /// Its best query that may read the free text.
  Rewording write_text_query(const Grounding& grounding);

  /// The model's one-line reply to the named prompt about the question.
  Rewording reword(std::string_view prompt, const std::string& question);

 private:
  Rewording reply_to(const GenerateRequest& request);
  /// For each prompt, the probability of each option.
  std::vector<std::vector<double>> choose(std::span<const ScoreRequest> requests);

  Model& model_;
  Control& control_;
};

}  // namespace rowsight

#pragma once

#include <optional>
#include <string_view>

#include "methods/method.h"
#include "planner/ground/question.h"

namespace rowsight {

/// A question that is phrased like an open one.
struct OpenQuestion {
  MethodContext& context;
  const Question& question;
  std::string_view phrasing;  ///< Its class in `phrasings.tsv`.
  WordSet words;              ///< Those that make it so.
};

// Each gives nothing if, over these tables, the question is an ordinary one after all.
std::optional<Answer> add_column(const OpenQuestion& asked);
std::optional<Answer> find_themes(const OpenQuestion& asked);
std::optional<Answer> summarise(const OpenQuestion& asked);
std::optional<Answer> describe_trend(const OpenQuestion& asked);
std::optional<Answer> find_unusual(const OpenQuestion& asked);
std::optional<Answer> give_overview(const OpenQuestion& asked);

}  // namespace rowsight

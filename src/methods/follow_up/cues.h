#pragma once

#include <optional>
#include <string_view>

#include "planner/ground/grounding.h"

namespace rowsight::follow_up {

/// Finds the phrases of `cues.tsv` in a question, and keeps track of the words accounted for.
class Cues {
 public:
  explicit Cues(const Grounding& grounding);

  /// The longest phrase of the class that starts at the word, whether or not it is used.
  [[nodiscard]] std::optional<Phrase> at(std::size_t word, std::string_view cue_class) const;
  /// The first phrase of the class that is neither used nor part of a name.
  [[nodiscard]] std::optional<Phrase> find(std::string_view cue_class, std::size_t from = 0) const;
  /// The same, and uses it.
  std::optional<Phrase> take(std::string_view cue_class);

  WordSet used;

 private:
  const std::vector<Word>& words_;
  WordSet names_;  ///< "Top" in "Top Gun", "average" in "average rating" if that is a column.
};

}  // namespace rowsight::follow_up

#pragma once

#include <optional>
#include <string>

#include "planner/ground/question.h"
#include "rowsight/answer.h"

namespace rowsight {

/// A question that sets the answers to two simpler ones against each other.
struct Compound {
  std::string first;
  std::string second;
  std::string sql;        ///< An expression in `a.value` and `b.value`, with its name.
  std::string reading;    ///< The same in words, about "A" and "B".
  bool only_way = false;  ///< No single plan gives an answer of this form.

  /// The reading that combines one of each part.
  [[nodiscard]] Alternative combine(const Alternative& a, const Alternative& b) const;
};

/// Recognises "how many more ... the A than the B", "the difference in X between the A and the B",
/// "how many days between the A and the B" and "more or less than".
std::optional<Compound> split_in_two(const Question& question);

}  // namespace rowsight

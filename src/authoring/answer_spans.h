#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rowsight::authoring {

struct AnswerSpan {
  std::string_view text;
  std::string opening;  ///< How a question for it begins, if that can be told.
};

/// The parts of a sentence that would make short answers: its numbers and names and, if those are
/// few, the phrases that follow "a", "in", "using" or the like.
std::vector<AnswerSpan> answer_spans(std::string_view sentence);

bool is_capital(std::string_view word);

}  // namespace rowsight::authoring

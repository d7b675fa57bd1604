#pragma once

#include <string_view>
#include <vector>

#include "planner/ground/question.h"

namespace rowsight {

/// The words that the patterns of one class of `phrasings.tsv` match, without those they skip.
WordSet phrased(const std::vector<Word>& words, std::string_view phrasing);

/// The question's text with spaces in place of the words.
std::string without(const Question& question, const WordSet& words);

}  // namespace rowsight

#pragma once

#include <vector>

#include "profile/field.h"

namespace rowsight {

/// How well a question's word stands for a word of a column's name by meaning alone; 0 if not.
double synonymy(const Word& asked, const Word& named);

/// The other words that a cell may use for this one: "F" and "female" for "women".
std::vector<Word> other_spellings(const Word& word);

/// Whether the word is one that people use for the rows of many kinds of table.
bool names_records(const Word& word);

/// For an adjective such as "older": 1 if it means more of the field, -1 if less, 0 if it does
/// not speak of it.
int polarity(const Word& adjective, const Field& field);

}  // namespace rowsight

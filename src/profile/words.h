#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight {

/// A run of letters, a number, or one of the signs % # < > =.
struct Word {
  std::string text;  ///< Without case or accents.
  std::string stem;
  std::size_t begin = 0;  ///< Byte offsets in the original text.
  std::size_t end = 0;
};

/// Questions, headers and cells are all cut by this, so that their words can be compared.
std::vector<Word> words_of(std::string_view text);
/// The same, and also cuts CamelCase. Offsets are not meaningful.
std::vector<Word> words_of_name(std::string_view name);

bool is_number(const Word& word);
/// An article, preposition, pronoun or the like, which names nothing in a table.
bool is_function_word(const Word& word);
/// 1 to 12 for an English month or its abbreviation, otherwise 0.
int month_number(const Word& word);

/// 1 for forms of one word, about 0.8 for a typo or a derived word, 0 for unrelated words.
double likeness(const Word& a, const Word& b);
/// Whether `brief` could be short for `full`: "dept", "qty", "pos".
bool abbreviates(const Word& brief, const Word& full);

/// The lines of a compiled-in table without its comments, cut at tabs.
std::vector<std::vector<std::string>> resource_table(std::string_view path);

}  // namespace rowsight

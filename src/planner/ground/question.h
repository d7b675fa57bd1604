#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "profile/words.h"

namespace rowsight {

constexpr std::size_t most_question_words = 128;

/// A set of the question's words.
using WordSet = std::bitset<most_question_words>;

/// A run of the question's words; `end` is the one after it.
struct Phrase {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] WordSet words() const {
    return ~WordSet() >> (most_question_words - (end - begin)) << begin;
  }
};

/// The smallest phrase that holds all of a set, which must not be empty.
Phrase extent(const WordSet& words);

/// A phrase of `cues.tsv`.
struct Cue : Phrase {
  std::string text;
  std::vector<std::string> classes;

  [[nodiscard]] bool is(std::string_view name) const;
};

struct Question {
  /// Throws `UsageError` for more than `most_question_words`.
  explicit Question(std::string question);

  /// Decimal places that the answer is to be rounded to; -2 means hundreds.
  std::optional<int> rounding;
  std::string text;  ///< Without the words that ask for rounding.
  std::vector<Word> words;
  std::vector<Cue> cues;  ///< In order, and never overlapping.
  /// "many", "much", "how", "who", "when", "where", "why", "which", "whether" or "none".
  std::string asks = "none";
  bool claim = false;  ///< It is a statement after "true or false".
  /// The words that name what is asked for: "home team" in "which home team won?".
  WordSet head;

  /// Takes the words as part of a name, so that "last name" asks for no last row.
  void take_as_name(const WordSet& name);

  [[nodiscard]] bool has(std::string_view cue_class) const;
  [[nodiscard]] const Cue* cue_at(std::size_t word) const;
  /// The nearest cue of the class that ends at most `reach` words before `word`.
  [[nodiscard]] const Cue* cue_before(std::size_t word, std::string_view cue_class,
                                      std::size_t reach) const;
  /// Whether the word's capital letter marks it as a name.
  [[nodiscard]] bool capitalised(std::size_t word) const;
  /// The runs of such words.
  [[nodiscard]] std::vector<Phrase> names() const;
  /// The phrase as the user typed it.
  [[nodiscard]] std::string typed(Phrase phrase) const;
  /// What stands between a word and the one before it, without spaces.
  [[nodiscard]] std::string_view gap_before(std::size_t word) const;
};

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "profile/field.h"

namespace rowsight {

/// One distinct text of one column.
struct IndexedValue {
  const Field* field = nullptr;
  std::string text;
  std::int64_t count = 0;
  std::vector<Word> words;
};

/// Finds the cells that a question's words may refer to.
class ValueIndex {
 public:
  void add(const Field& field, const std::vector<ValueCount>& values);

  /// The values that have a word like this one, or whose initials it is.
  [[nodiscard]] std::vector<const IndexedValue*> resembling(const Word& word) const;
  /// A field's values, commonest first; none if it was not added.
  [[nodiscard]] const std::vector<IndexedValue>& of(const Field& field) const;

 private:
  struct Postings {
    Word word;
    std::vector<const IndexedValue*> values;
  };

  std::map<const Field*, std::vector<IndexedValue>> values_;
  std::map<std::string, Postings> by_word_;
  std::map<std::string, std::vector<const IndexedValue*>> by_initials_;
};

/// "nyc" for New York City; empty for fewer than two words.
std::string initials(const std::vector<Word>& words);

}  // namespace rowsight

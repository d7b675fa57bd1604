#include "profile/value_index.h"

namespace rowsight {

std::string initials(const std::vector<Word>& words) {
  std::string letters;
  for (const auto& word : words)
    if (!is_function_word(word) && !is_number(word)) letters += word.text.front();
  return letters.size() >= 2 ? letters : "";
}

void ValueIndex::add(const Field& field, const std::vector<ValueCount>& values) {
  auto& kept = values_[&field];
  for (const auto& [value, count] : values) {
    auto text = to_text(value);
    auto words = words_of(text);
    kept.push_back({&field, std::move(text), count, std::move(words)});
  }
  for (const auto& value : kept) {
    for (const auto& word : value.words) {
      auto& postings = by_word_.try_emplace(word.text, Postings{word}).first->second.values;
      if (postings.empty() || postings.back() != &value) postings.push_back(&value);
    }
    if (const auto letters = initials(value.words); !letters.empty())
      by_initials_[letters].push_back(&value);
  }
}

std::vector<const IndexedValue*> ValueIndex::resembling(const Word& word) const {
  std::vector<const IndexedValue*> found;
  const auto take = [&](const auto& values) {
    found.insert(found.end(), values.begin(), values.end());
  };
  // Words that are alike begin with the same letter.
  const auto start = word.text.substr(0, 1);
  for (auto at = by_word_.lower_bound(start); at != by_word_.end() && at->first.starts_with(start);
       ++at)
    if (likeness(word, at->second.word) > 0) take(at->second.values);
  if (const auto sign = by_word_.find(word.stem);
      sign != by_word_.end() && !word.stem.starts_with(start))
    take(sign->second.values);
  if (const auto named = by_initials_.find(word.text); named != by_initials_.end())
    take(named->second);
  return found;
}

const std::vector<IndexedValue>& ValueIndex::of(const Field& field) const {
  static const std::vector<IndexedValue> none;
  const auto found = values_.find(&field);
  return found == values_.end() ? none : found->second;
}

}  // namespace rowsight

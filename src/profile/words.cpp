#include "profile/words.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

struct English {
  std::unordered_set<std::string> function_words;
  std::unordered_map<std::string, std::string> irregular_stems;
};

const English& english() {
  static const English loaded = [] {
    English lists;
    for (const auto& line : resource_table("src/profile/english.tsv"))
      for (const auto& word : split(line.at(1), " ")) {
        if (line[0] == "function")
          lists.function_words.insert(word);
        else
          lists.irregular_stems[word] = line[0];
      }
    return lists;
  }();
  return loaded;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string stem_of(std::string word) {
  if (const auto known = english().irregular_stems.find(word);
      known != english().irregular_stems.end())
    return known->second;
  if (is_digit(word.front())) return replace_all(word, ",", "");
  const auto drop = [&](std::string_view ending, std::size_t least_left) {
    const bool found = word.size() >= ending.size() + least_left && word.ends_with(ending);
    if (found) word.resize(word.size() - ending.size());
    return found;
  };
  if (drop("ies", 2) || drop("ied", 2)) return word + "y";
  if (!word.ends_with("ss") && !word.ends_with("us")) drop("s", 3);
  if (drop("ing", 3) || (!word.ends_with("eed") && drop("ed", 3))) {
    const char last = word.back();
    if (last == word[word.size() - 2] && last != 'l' && last != 's') word.pop_back();
    return word;
  }
  if (drop("ie", 2)) return word + "y";
  drop("e", 3);
  return word;
}

enum class Letter : std::uint8_t { none, alphabetic, digit, alone };

Letter classify(UChar32 c) {
  if (c < 0) return Letter::none;
  if (c >= '0' && c <= '9') return Letter::digit;
  if (c == '%' || c == '#' || c == '<' || c == '>' || c == '=') return Letter::alone;
  if (c > 0x7F && u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0) return Letter::alone;
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0 ? Letter::alphabetic
                                                                             : Letter::none;
}

/// Whether the byte at `at`, which follows a digit, is a decimal point or a thousands mark.
bool continues_number(std::string_view text, std::size_t at) {
  const auto rest = text.substr(at + 1);
  const auto digits = std::ranges::find_if_not(rest, is_digit) - rest.begin();
  return (text[at] == '.' && digits > 0) || (text[at] == ',' && digits == 3);
}

}  // namespace

std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  auto previous = Letter::none;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t next = 0; next < text.size();) {
    const auto at = next;
    UChar32 c = 0;
    U8_NEXT(bytes, next, text.size(), c);  // NOLINT(bugprone-*): ICU's macro
    auto letter = classify(c);
    if (previous == Letter::digit && continues_number(text, at)) letter = Letter::digit;
    if (letter != Letter::none) {
      if (letter != previous || letter == Letter::alone) words.push_back({.begin = at});
      words.back().end = next;
    }
    previous = letter;
  }
  for (auto& word : words) word.text = fold(text.substr(word.begin, word.end - word.begin));
  std::erase_if(words, [](const Word& word) { return word.text.empty(); });
  for (auto& word : words) word.stem = stem_of(word.text);
  return words;
}

std::vector<Word> words_of_name(std::string_view name) {
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a' && name[i - 1] <= 'z')
      spaced += ' ';
    spaced += name[i];
  }
  return words_of(spaced);
}

bool is_number(const Word& word) { return is_digit(word.text.front()); }

bool is_function_word(const Word& word) { return english().function_words.contains(word.text); }

int month_number(const Word& word) {
  static constexpr std::array<std::string_view, 12> months = {
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  for (std::size_t i = 0; i < months.size(); ++i)
    if (word.text == months[i] || word.text == months[i].substr(0, 3))
      return static_cast<int>(i) + 1;
  return word.text == "sept" ? 9 : 0;
}

double likeness(const Word& a, const Word& b) {
  if (a.stem == b.stem) return 1;
  if (is_number(a) || is_number(b) || a.text.front() != b.text.front()) return 0;
  const auto [shorter, longer] = std::minmax({a.text.size(), b.text.size()});
  const std::size_t typos = shorter >= 8 ? 2 : (longer >= 6 ? 1 : 0);
  if (longer - shorter <= typos && typos > 0 && edit_distance(a.text, b.text) <= typos) return 0.85;
  if (std::min(a.stem.size(), b.stem.size()) >= 6 && edit_distance(a.stem, b.stem) <= 1)
    return 0.75;
  const auto common =
      static_cast<std::size_t>(std::ranges::mismatch(a.stem, b.stem).in1 - a.stem.begin());
  const auto shorter_stem = std::min(a.stem.size(), b.stem.size());
  if (common >= 4 && common == shorter_stem && (common >= 5 || shorter <= 5))
    return longer - shorter <= 4 ? 0.8 : 0.6;
  return common >= 5 && common + 2 >= shorter_stem ? 0.65 : 0;
}

bool abbreviates(const Word& brief, const Word& full) {
  const auto& letters = brief.stem;
  if (letters.size() < 2 || letters.size() > 4 || letters.size() + 2 > full.text.size() ||
      is_number(brief) || is_function_word(brief) || letters.front() != full.text.front())
    return false;
  if (full.text.starts_with(brief.text)) return brief.text.size() >= 3;
  std::size_t at = 0;
  for (const char letter : letters) {
    at = full.text.find(letter, at);
    if (at++ == std::string::npos) return false;
  }
  const bool no_vowels = letters.find_first_of("aeiou", 1) == std::string::npos;
  return no_vowels ||
         (letters.size() == 4 && letters == brief.text &&
          full.stem.starts_with(letters.substr(0, 3)) && full.stem.back() == letters.back());
}

std::vector<std::vector<std::string>> resource_table(std::string_view path) {
  std::vector<std::vector<std::string>> lines;
  for (const auto& line : split(resource(path), "\n"))
    if (!line.empty() && !line.starts_with("# ")) lines.push_back(split(line, "\t"));
  return lines;
}

}  // namespace rowsight

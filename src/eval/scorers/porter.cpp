// M. F. Porter, "An algorithm for suffix stripping", 1980.
#include <algorithm>
#include <map>

#include "eval/scorers/scorers.h"

namespace rowsight {
namespace {

using Rules = std::vector<std::pair<std::string_view, std::string_view>>;

/// 'c' for each consonant and 'v' for each vowel.
std::string shape(std::string_view word) {
  std::string kinds;
  for (const char letter : word) {
    const bool vowel = std::string_view("aeiou").find(letter) != std::string_view::npos;
    kinds += vowel || (letter == 'y' && kinds.ends_with('c')) ? 'v' : 'c';
  }
  return kinds;
}

int measure(std::string_view stem) {
  const auto kinds = shape(stem);
  int count = 0;
  for (auto at = kinds.find("vc"); at != std::string::npos; at = kinds.find("vc", at + 2)) ++count;
  return count;
}

bool ends_in_short_syllable(std::string_view stem) {
  const auto kinds = shape(stem);
  return kinds == "vc" || (kinds.ends_with("cvc") && stem.find_last_of("wxy") != stem.size() - 1);
}

std::string_view without(std::string_view word, std::size_t letters) {
  return word.substr(0, word.size() - letters);
}

/// Only the first rule whose suffix the word has is tried. Returns whether there was one.
bool apply(std::string& word, const Rules& rules, int least_measure) {
  const auto rule = std::ranges::find_if(rules, [&](auto& r) { return word.ends_with(r.first); });
  if (rule == rules.end()) return false;
  const auto stem = without(word, rule->first.size());
  if (measure(stem) >= least_measure) word = std::string(stem).append(rule->second);
  return true;
}

void strip_plural(std::string& word) {
  const auto* ies = word.size() == 4 ? "ie" : "i";
  apply(word, {{"sses", "ss"}, {"ies", ies}, {"ss", "ss"}, {"s", ""}}, 0);
}

void strip_participle(std::string& word) {
  if (apply(word, {{"ied", word.size() == 4 ? "ie" : "i"}}, 0) || apply(word, {{"eed", "ee"}}, 1))
    return;
  if (!word.ends_with("ed") && !word.ends_with("ing")) return;
  const auto stem = without(word, word.ends_with("ed") ? 2 : 3);
  if (shape(stem).find('v') == std::string::npos) return;
  word.resize(stem.size());
  if (apply(word, {{"at", "ate"}, {"bl", "ble"}, {"iz", "ize"}}, 0)) return;
  if (word.size() > 1 && word.back() == word[word.size() - 2] && shape(word).ends_with('c')) {
    if (word.find_last_of("lsz") != word.size() - 1) word.pop_back();
  } else if (measure(word) == 1 && ends_in_short_syllable(word)) {
    word += 'e';
  }
}

void shorten_derivation(std::string& word) {
  static const Rules step2 = {
      {"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"},   {"anci", "ance"},
      {"izer", "ize"},    {"bli", "ble"},     {"entli", "ent"},   {"eli", "e"},
      {"ousli", "ous"},   {"ization", "ize"}, {"ation", "ate"},   {"ator", "ate"},
      {"alism", "al"},    {"iveness", "ive"}, {"fulness", "ful"}, {"ousness", "ous"},
      {"aliti", "al"},    {"iviti", "ive"},   {"biliti", "ble"},  {"fulli", "ful"}};
  static const Rules step3 = {{"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"iciti", "ic"},
                              {"ical", "ic"},  {"ful", ""},   {"ness", ""}};
  apply(word, {{"alli", "al"}}, 1);
  if (word.ends_with("logi") && measure(without(word, 3)) > 0) word.pop_back();
  apply(word, step2, 1);
  apply(word, step3, 1);
}

void strip_derivation(std::string& word) {
  static const Rules step4 = {{"al", ""},   {"ance", ""}, {"ence", ""}, {"er", ""},    {"ic", ""},
                              {"able", ""}, {"ible", ""}, {"ant", ""},  {"ement", ""}, {"ment", ""},
                              {"ent", ""},  {"ou", ""},   {"ism", ""},  {"ate", ""},   {"iti", ""},
                              {"ous", ""},  {"ive", ""},  {"ize", ""}};
  const bool ion = word.ends_with("sion") || word.ends_with("tion");
  apply(word, ion ? Rules{{"ion", ""}} : step4, 2);
}

void tidy_ending(std::string& word) {
  if (word.ends_with('e')) {
    const auto stem = without(word, 1);
    if (measure(stem) > (ends_in_short_syllable(stem) ? 1 : 0)) word.pop_back();
  }
  if (word.ends_with("ll") && measure(word) > 1) word.pop_back();
}

}  // namespace

std::string porter_stem(std::string word) {
  static const std::map<std::string_view, std::string_view> irregular = {
      {"skies", "sky"},        {"dying", "die"},       {"lying", "lie"},
      {"tying", "tie"},        {"news", "news"},       {"innings", "inning"},
      {"inning", "inning"},    {"outings", "outing"},  {"outing", "outing"},
      {"cannings", "canning"}, {"canning", "canning"}, {"howe", "howe"},
      {"proceed", "proceed"},  {"exceed", "exceed"},   {"succeed", "succeed"}};
  if (const auto found = irregular.find(word); found != irregular.end())
    return std::string(found->second);
  strip_plural(word);
  strip_participle(word);
  if (word.size() > 2 && word.ends_with('y') && shape(without(word, 1)).ends_with('c'))
    word.back() = 'i';
  shorten_derivation(word);
  strip_derivation(word);
  tidy_ending(word);
  return word;
}

}  // namespace rowsight

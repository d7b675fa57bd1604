#include "planner/ground/question.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "rowsight/error.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Lexicon = std::map<std::string, std::vector<std::string>>;

const Lexicon& lexicon() {
  static const Lexicon loaded = [] {
    Lexicon classes;
    for (const auto& line : resource_table("src/planner/ground/cues.tsv"))
      for (const auto& phrase : split(line.at(1), "|")) classes[phrase].push_back(line[0]);
    return classes;
  }();
  return loaded;
}

bool one_of(const std::string& word, std::initializer_list<std::string_view> options) {
  return std::ranges::find(options, word) != options.end();
}

/// "tallest", but not "interest".
bool is_superlative(const Question& question, std::size_t at) {
  const auto& text = question.words[at].text;
  return !question.capitalised(at) && text.size() >= 6 && text.ends_with("est") &&
         !one_of(text, {"interest", "request", "contest", "forest", "harvest", "protest", "arrest",
                        "invest", "suggest", "digest", "manifest", "midwest"}) &&
         !text.ends_with("thwest");
}

std::vector<Cue> find_cues(const Question& question) {
  const auto& words = question.words;
  constexpr std::size_t longest_phrase = 4;
  std::vector<Cue> cues;
  for (std::size_t begin = 0; begin < words.size();) {
    Cue longest;
    std::string phrase;
    for (auto end = begin + 1; end <= std::min(words.size(), begin + longest_phrase); ++end) {
      phrase += (phrase.empty() ? "" : " ") + words[end - 1].text;
      // In "below 10 or above 30", "or above" opens a second test instead of ending the first.
      const bool opens_test = end == begin + 2 && one_of(words[begin].text, {"or", "and"}) &&
                              end < words.size() &&
                              (is_number(words[end]) || words[end].text == "than");
      if (const auto known = lexicon().find(phrase); known != lexicon().end() && !opens_test)
        longest = {{begin, end}, phrase, known->second};
    }
    if (longest.end <= begin + 1 && !longest.is("min") && !longest.is("max") &&
        is_superlative(question, begin)) {
      longest = {{begin, begin + 1}, words[begin].text, longest.classes};
      longest.classes.insert(longest.classes.begin(), "max");
    }
    begin = std::max(begin + 1, longest.end);
    if (!longest.classes.empty()) cues.push_back(std::move(longest));
  }
  return cues;
}

/// What kind of question it is, and the word after those that say so.
std::pair<std::string, std::size_t> find_asking(const std::vector<Word>& words) {
  if (words.empty()) return {"none", 0};
  const bool claim = words.size() > 3 && words[0].text == "true" && words[2].text == "false";
  if (claim) return {"whether", 3};
  const bool request = words.size() > 1 && one_of(words[1].text, {"you", "u"});
  if (!request && one_of(words[0].text, {"is", "are", "was", "were", "do", "does", "did", "has",
                                         "have", "had", "any", "can"}))
    return {"whether", 1};
  const bool command = one_of(words[0].text, {"name", "list", "show", "give", "find", "number",
                                              "count", "total", "average"});
  // "when" and "who" also open clauses, so a later "how many" or "what" outranks them.
  std::pair<std::string, std::size_t> found = {"none", 0};
  for (std::size_t i = 0; i < words.size() && !command; ++i) {
    const auto& word = words[i].text;
    if (word == "how") {
      const bool amount = i + 1 < words.size() && one_of(words[i + 1].text, {"many", "much"});
      return amount ? std::pair(words[i + 1].text, i + 2) : std::pair(std::string("how"), i + 1);
    }
    if (one_of(word, {"what", "whats", "which"}) && (word != "which" || found.first == "none"))
      return {"which", i + 1};
    const bool opens = i == 0 || i + 1 == words.size() || words[i].begin > words[i - 1].end + 1;
    if (found.first == "none" && opens && one_of(word, {"who", "whom", "whose"}))
      found = {"who", i + 1};
    if (found.first == "none" && opens && one_of(word, {"when", "where", "why"}))
      found = {word, i + 1};
  }
  return found;
}

/// The first run of content words after the asking ones, unless a verb such as "did" comes first.
WordSet find_head(const Question& question) {
  if (question.asks == "whether") return {};
  auto at = find_asking(question.words).second;
  const auto& words = question.words;
  const auto operation = [&](std::size_t i) {
    const auto* cue = question.cue_at(i);
    return cue != nullptr && std::ranges::any_of(cue->classes, [](const std::string& name) {
             return one_of(
                 name, {"count", "sum", "mean", "median", "max", "min", "first", "last", "next",
                        "previous", "distinct", "only", "common", "share", "difference", "light"});
           });
  };
  const auto start = at;
  for (;
       at < words.size() && (is_function_word(words[at]) || is_number(words[at]) || operation(at));
       ++at)
    if (one_of(words[at].text, {"did", "do", "does", "has", "had", "have", "in", "by", "with"}))
      break;
  WordSet head;
  for (; at < words.size() && head.count() < 3 && !is_function_word(words[at]); ++at) {
    if (head.any() && (operation(at) || words[at].text.ends_with("ed"))) break;
    head.set(at);
  }
  // In "what is the total?" the word that looks like an operation is the thing asked for.
  for (auto i = at; head.none() && i > start; --i)
    if (!is_function_word(words[i - 1])) head.set(i - 1);
  return head;
}

/// The decimal places that the words from `at` ask for, as in "to two decimal places" or "to the
/// nearest hundred", and where those words end.
std::optional<std::pair<int, std::size_t>> rounding_at(const std::vector<Word>& words,
                                                       std::size_t at) {
  const auto word = [&](std::size_t i) { return at + i < words.size() ? words[at + i].text : ""; };
  if (word(0) != "to") return std::nullopt;
  if (const auto places = parse_number(word(1));
      places && *places <= 15 && one_of(word(2), {"decimal", "decimals", "dp"}))
    return std::pair(static_cast<int>(*places), at + (word(3).starts_with("place") ? 4 : 3));
  if (word(1) != "the" || word(2) != "nearest") return std::nullopt;
  static const std::map<std::string, int> places = {
      {"whole", 0},   {"integer", 0},  {"dollar", 0},    {"euro", 0},    {"pound", 0},
      {"percent", 0}, {"tenth", 1},    {"hundredth", 2}, {"cent", 2},    {"penny", 2},
      {"ten", -1},    {"hundred", -2}, {"thousand", -3}, {"million", -6}};
  const auto found = places.find(word(3));
  if (found == places.end()) return std::nullopt;
  return std::pair(found->second, at + (word(3) == "whole" && !word(4).empty() ? 5 : 4));
}

/// The text without its request for rounding, which is put in `rounding`.
std::string take_rounding(std::string text, std::optional<int>& rounding) {
  const auto words = words_of(text);
  for (std::size_t at = 1; at < words.size(); ++at) {
    const auto found = rounding_at(words, at);
    if (!found) continue;
    rounding = found->first;
    const auto last_kept = at > 1 && words[at - 1].stem == "round" ? at - 2 : at - 1;
    return text.erase(words[last_kept].end, words[found->second - 1].end - words[last_kept].end);
  }
  return text;
}

}  // namespace

Phrase extent(const WordSet& words) {
  Phrase phrase{0, most_question_words};
  while (!words[phrase.begin]) ++phrase.begin;
  while (!words[phrase.end - 1]) --phrase.end;
  return phrase;
}

bool Cue::is(std::string_view name) const {
  return std::ranges::find(classes, name) != classes.end();
}

Question::Question(std::string question)
    : text(take_rounding(std::move(question), rounding)), words(words_of(text)) {
  if (words.size() > most_question_words)
    throw UsageError(fmt::format("The question has {} words; ask it in {} or fewer.", words.size(),
                                 most_question_words));
  cues = find_cues(*this);
  asks = find_asking(words).first;
  claim = asks == "whether" && words[0].text == "true";
  if (claim) std::erase_if(cues, [](const Cue& cue) { return cue.text == "or" && cue.begin == 1; });
  head = find_head(*this);
}

void Question::take_as_name(const WordSet& name) {
  // "Average rating" may be a column's name and still ask for an average.
  std::erase_if(cues, [&](const Cue& cue) {
    return (cue.words() & ~name).none() && !cue.is("sum") && !cue.is("mean") && !cue.is("count") &&
           !cue.is("max") && !cue.is("min") && !cue.is("year") && !cue.is("day");
  });
  head = find_head(*this);
}

bool Question::has(std::string_view cue_class) const {
  return std::ranges::any_of(cues, [&](const Cue& cue) { return cue.is(cue_class); });
}

const Cue* Question::cue_at(std::size_t word) const {
  for (const auto& cue : cues)
    if (cue.begin <= word && word < cue.end) return &cue;
  return nullptr;
}

const Cue* Question::cue_before(std::size_t word, std::string_view cue_class,
                                std::size_t reach) const {
  const Cue* nearest = nullptr;
  for (const auto& cue : cues)
    if (cue.end <= word && cue.end + reach >= word && cue.is(cue_class)) nearest = &cue;
  return nearest;
}

bool Question::capitalised(std::size_t word) const {
  const char first = text[words[word].begin];
  return word > 0 && first >= 'A' && first <= 'Z' && words[word].text != "i" &&
         gap_before(word).find_first_of(".?:") == std::string_view::npos;
}

std::vector<Phrase> Question::names() const {
  std::vector<Phrase> runs;
  for (std::size_t word = 0; word < words.size(); ++word) {
    if (!capitalised(word)) continue;
    if (!runs.empty() && runs.back().end == word && gap_before(word) != ",")
      ++runs.back().end;
    else
      runs.push_back({word, word + 1});
  }
  return runs;
}

std::string Question::typed(Phrase phrase) const {
  return text.substr(words[phrase.begin].begin,
                     words[phrase.end - 1].end - words[phrase.begin].begin);
}

std::string_view Question::gap_before(std::size_t word) const {
  const auto from = word == 0 ? 0 : words[word - 1].end;
  const auto to = word < words.size() ? words[word].begin : text.size();
  return trim(std::string_view(text).substr(from, to - from));
}

}  // namespace rowsight

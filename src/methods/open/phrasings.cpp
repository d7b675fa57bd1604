#include "methods/open/phrasings.h"

#include <algorithm>
#include <map>

#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_skipped = 7;

struct Part {
  std::vector<std::string> choices;
  bool optional = false;
};
using Pattern = std::vector<Part>;

const std::vector<Pattern>& patterns_of(std::string_view phrasing) {
  static const auto classes = [] {
    std::map<std::string, std::vector<Pattern>, std::less<>> all;
    for (const auto& line : resource_table("src/methods/open/phrasings.tsv"))
      for (const auto& text : split(line.at(1), "|")) {
        auto& pattern = all[line[0]].emplace_back();
        for (const auto& part : split(text, " "))
          pattern.push_back({split(replace_all(part, "?", ""), "/"), part.ends_with('?')});
      }
    return all;
  }();
  return classes.at(std::string(phrasing));
}

/// How far a match has come, and the words that it has taken.
struct Match {
  std::size_t at = 0;
  WordSet taken;
};
using Matches = std::vector<Match>;

Matches extend(const std::vector<Word>& words, const Match& start, std::string_view phrasing);

/// Adds each way in which the match can go on through one part.
void step(const std::vector<Word>& words, Match match, const Part& part, Matches& next) {
  const auto& first = part.choices.front();
  const auto left = words.size() - match.at;
  if (part.optional || (first == "^" && match.at == 0) || (first == "." && left == 0))
    next.push_back(match);
  if (first == "*") {
    for (std::size_t skip = 0; skip <= std::min(most_skipped, left); ++skip)
      next.push_back({match.at + skip, match.taken});
  } else if (first.starts_with('$')) {
    std::ranges::copy(extend(words, match, first.substr(1)), std::back_inserter(next));
  } else if (left > 0 && match.at < most_question_words) {
    const auto& word = words[match.at];
    if (first == "#" ? parse_number(word.text).has_value()
                     : std::ranges::count(part.choices, word.text) > 0)
      next.push_back({match.at + 1, match.taken.set(match.at)});
  }
}

Matches extend(const std::vector<Word>& words, const Match& start, std::string_view phrasing) {
  Matches found;
  for (const auto& pattern : patterns_of(phrasing)) {
    Matches matches = {start};
    for (auto part = pattern.begin(); part != pattern.end() && !matches.empty(); ++part) {
      Matches next;
      for (const auto& match : matches) step(words, match, *part, next);
      matches = std::move(next);
    }
    std::ranges::copy(matches, std::back_inserter(found));
  }
  return found;
}

}  // namespace

WordSet phrased(const std::vector<Word>& words, std::string_view phrasing) {
  WordSet taken;
  for (std::size_t at = 0; at < words.size(); ++at)
    for (const auto& match : extend(words, {at}, phrasing)) taken |= match.taken;
  return taken;
}

std::string without(const Question& question, const WordSet& words) {
  auto text = question.text;
  for (std::size_t i = 0; i < question.words.size(); ++i) {
    const auto size = question.words[i].end - question.words[i].begin;
    if (words[i]) text.replace(question.words[i].begin, size, size, ' ');
  }
  return text;
}

}  // namespace rowsight

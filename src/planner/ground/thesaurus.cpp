#include "planner/ground/thesaurus.h"

#include <algorithm>
#include <map>
#include <set>

namespace rowsight {
namespace {

struct Thesaurus {
  std::map<std::pair<std::string, std::string>, double> synonymy;  ///< By stems.
  std::map<std::string, std::vector<Word>> spellings;              ///< By stem.
  std::map<std::pair<std::string, std::string>, int> polarity;     ///< By adjective and stem.

  std::set<std::string> records;

  void relate(const std::string& asked, const std::string& named, double strength) {
    for (const auto& a : words_of(asked))
      for (const auto& b : words_of(named)) {
        auto& held = synonymy[{a.stem, b.stem}];
        held = std::max(held, strength);
      }
  }

  void scale(const std::string& adjectives, const std::string& named, int sign) {
    for (const auto& adjective : words_of(adjectives))
      for (const auto& word : words_of(named)) polarity[{adjective.text, word.stem}] = sign;
  }

  void add(const std::vector<std::string>& line) {
    if (line[0] == "same") relate(line[1], line[1], 0.7);
    if (line[0] == "records")
      for (const auto& word : words_of(line[1])) records.insert(word.stem);
    if (line[0] == "kind") relate(line[1], line[2], 0.6);
    if (line[0] == "value")
      for (const auto& word : words_of(line[1]))
        if (word.text.size() > 1) spellings[word.stem] = words_of(line[1]);
    if (line[0] != "scale") return;
    scale(line[1], line[3], 1);
    scale(line[2], line[3], -1);
    if (line.size() < 5) return;
    scale(line[1], line[4], -1);
    scale(line[2], line[4], 1);
  }
};

const Thesaurus& thesaurus() {
  static const Thesaurus loaded = [] {
    Thesaurus entries;
    for (const auto& line : resource_table("src/planner/ground/thesaurus.tsv")) entries.add(line);
    return entries;
  }();
  return loaded;
}

}  // namespace

double synonymy(const Word& asked, const Word& named) {
  const auto found = thesaurus().synonymy.find({asked.stem, named.stem});
  if (found != thesaurus().synonymy.end()) return found->second;
  return thesaurus().polarity.contains({asked.text, named.stem}) ? 0.6 : 0;
}

std::vector<Word> other_spellings(const Word& word) {
  const auto found = thesaurus().spellings.find(word.stem);
  return found == thesaurus().spellings.end() ? std::vector<Word>{} : found->second;
}

bool names_records(const Word& word) { return thesaurus().records.contains(word.stem); }

int polarity(const Word& adjective, const Field& field) {
  for (const auto& word : field.words)
    if (const auto found = thesaurus().polarity.find({adjective.text, word.stem});
        found != thesaurus().polarity.end())
      return found->second;
  return 0;
}

}  // namespace rowsight

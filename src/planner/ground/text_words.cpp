// How the free text uses the question's words.

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr double sample_bytes = 150'000;
constexpr std::size_t longest_sampled = 6000;

/// The free-text column that the question names, or else the one that says most.
const Field* text_to_read(const Grounding& grounding) {
  const Field* best = nullptr;
  const auto merit = [&](const Field& field) {
    const auto& mention = grounding.mention(field);
    return std::pair(mention.share > 0.9 && (mention.words & ~grounding.question.head).any(),
                     field.column->mean_length);
  };
  for (const auto& field : grounding.profile.fields)
    if (field.kind == Kind::prose && (best == nullptr || merit(field) > merit(*best)))
      best = &field;
  return best;
}

/// In how many texts a word occurs, and how.
struct Tally {
  std::size_t texts = 0;
  std::size_t after_number = 0;
  std::size_t after_this = 0;
};

bool is_count(const Word& word) {
  const auto number = word.text == "one" ? std::nullopt : parse_number(word.text);
  return number && (*number < 1900 || *number > 2100);
}

void add_text(const std::vector<Word>& words, std::map<std::string, Tally>& tallies) {
  std::map<Tally*, Tally> seen;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto found = tallies.find(words[at].stem);
    if (found == tallies.end()) continue;
    auto& here = seen[&found->second];
    if (at == 0) continue;
    const auto& before = words[at - 1];
    if (before.text == "this") here.after_this = 1;
    const bool counted =
        is_count(before) || (at > 1 && !is_function_word(before) && is_count(words[at - 2]));
    if (counted && words[at].text != words[at].stem) here.after_number = 1;
  }
  for (auto& [tally, here] : seen) {
    ++tally->texts;
    tally->after_number += here.after_number;
    tally->after_this += here.after_this;
  }
}

}  // namespace

void find_text_words(Grounding& grounding, Database& database) {
  const auto* text = grounding.text = text_to_read(grounding);
  if (text == nullptr) return;
  const auto& words = grounding.question.words;
  std::map<std::string, Tally> tallies;
  for (const auto& word : words)
    if (!is_function_word(word) && !is_number(word)) tallies[word.stem];
  const auto sample = database.query(
      fmt::format("SELECT left({0}, {1}) FROM {2} WHERE {0} IS NOT NULL LIMIT {3:.0f}", text->sql,
                  longest_sampled, sql_name(grounding.profile.tables[text->table].name),
                  10 + sample_bytes / text->column->mean_length.value_or(sample_bytes)));
  for (const auto& row : sample.rows) add_text(words_of(to_text(row[0])), tallies);

  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto found = tallies.find(words[at].stem);
    if (found == tallies.end()) continue;
    auto& use = grounding.uses[at];
    const bool open = use.kind == "other" || use.kind == "part" || use.kind == "fragment";
    // What many texts call themselves, as in "this study", stands for the rows.
    if (open && found->second.after_this * 5 > sample.rows.size()) use.kind = "topic";
    if (use.kind == "topic" || use.kind == "light") continue;
    use.in_text = found->second.texts > 0;
    use.counted = found->second.after_number > 0 && !grounding.question.capitalised(at) &&
                  use.kind != "field" && use.kind != "synonym" && use.kind != "number";
  }
}

}  // namespace rowsight

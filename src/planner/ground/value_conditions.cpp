// Which words of a question name which cells, whatever their case, accents, order or typos.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "planner/ground/grounding.h"
#include "planner/ground/thesaurus.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_values_listed = 5;

/// A run of the question's words that all occur in one value.
struct Match {
  const IndexedValue* value = nullptr;
  Phrase phrase;
  double strength = 1;  ///< Of the least alike word.
  double share = 0;     ///< Of the value's words.
  bool in_order = true;
  std::string spelling;  ///< The value's own text for the run.
};

/// "a" or "no" is a value only where the question makes a point of it.
bool stands_alone(const Grounding& grounding, const Field& field, std::size_t at) {
  const auto& named = grounding.mention(field).words;
  return !is_function_word(grounding.question.words[at]) || grounding.question.capitalised(at) ||
         (at > 0 && named[at - 1]);
}

/// How much of a value its `taken` words make up. A remark in brackets counts for little.
double share_of(const IndexedValue& value, const std::vector<std::size_t>& taken) {
  const auto remark = value.text.find_first_of("([", 1);
  double all = 0;
  double found = 0;
  for (std::size_t i = 0; i < value.words.size(); ++i) {
    const auto& word = value.words[i];
    const double weight =
        word.begin > remark ? 0.01 : (is_function_word(word) && word.text.size() > 1 ? 0 : 1);
    all += weight;
    if (std::ranges::find(taken, i) != taken.end()) found += weight;
  }
  return all > 0 ? found / all : 1;
}

std::optional<Match> match_at(const Grounding& grounding, const IndexedValue& value,
                              std::size_t begin) {
  const auto& words = grounding.question.words;
  if (words[begin].text == initials(value.words) && stands_alone(grounding, *value.field, begin))
    return Match{&value, {begin, begin + 1}, words[begin].text.size() > 2 ? 0.8 : 0.6, 1};
  Match match{.value = &value, .phrase = {begin, begin}};
  std::vector<std::size_t> taken;
  bool has_content = false;
  for (auto at = begin; at < words.size(); ++at) {
    double best = 0;
    std::size_t best_word = 0;
    for (std::size_t i = 0; i < value.words.size(); ++i) {
      const double alike = likeness(words[at], value.words[i]);
      if (alike > best && std::ranges::find(taken, i) == taken.end() &&
          is_function_word(words[at]) == is_function_word(value.words[i]))
        std::tie(best, best_word) = std::pair(alike, i);
    }
    if (best == 0 && at > begin && is_function_word(words[at]) && words[at].text != "or" &&
        taken.size() < value.words.size())
      continue;
    if (best == 0) break;
    const bool follows = taken.empty() || best_word == taken.back() + 1;
    if (!follows && is_function_word(words[at])) continue;
    // "2-1" is not "1-2".
    if (!follows && is_number(words[at]) && is_number(words[at - 1])) break;
    match.in_order = match.in_order && follows;
    taken.push_back(best_word);
    match.strength = std::min(match.strength, best);
    match.phrase.end = at + 1;
    has_content = has_content || !is_function_word(words[at]);
  }
  if (taken.empty()) return std::nullopt;
  const bool whole = taken.size() == value.words.size();
  if (!has_content &&
      !(whole && (taken.size() > 1 || stands_alone(grounding, *value.field, begin))))
    return std::nullopt;
  match.share = share_of(value, taken);
  const auto from = value.words[std::ranges::min(taken)].begin;
  match.spelling = value.text.substr(from, value.words[std::ranges::max(taken)].end - from);
  return match;
}

std::vector<std::string> texts_of(const std::vector<Match>& matches) {
  std::vector<std::string> texts;
  texts.reserve(matches.size());
  for (const auto& match : matches) texts.push_back(match.value->text);
  return texts;
}

Condition mentions_condition(const Field& field, const std::string& words) {
  return {.field = &field,
          .sql = fmt::format("mentions({}, {})", field.sql, sql_string(words)),
          .reading = fmt::format("{} mentions \"{}\"", field.label, words)};
}

void add(Grounding& grounding, Condition condition, std::string_view kind, std::string_view how,
         const Match& match) {
  const auto& question = grounding.question;
  condition.kind = kind;
  condition.words = match.phrase.words();
  condition.strength = match.strength;
  condition.rows = match.value->count;
  // Iceland is no typo for Ireland. A name is only ever a guess at another spelling.
  condition.doubtful = match.strength < 1 && how != "shortened" && !match.spelling.empty() &&
                       (question.capitalised(match.phrase.begin) ||
                        static_cast<unsigned char>(
                            question.text[question.words[match.phrase.begin].begin]) >= 0x80 ||
                        condition.field->subject);
  condition.telling = kind == "value" || how == "shortened" ||
                      (kind == "part" && (match.share >= 0.5 || how == "only") &&
                       condition.field->column->distinct <= 100 && !condition.field->identifier());
  condition.note({"match", how});
  condition.note({"match share", how}, match.share);
  condition.note({"match inexact"}, 1 - match.strength);
  const auto length = match.phrase.end - match.phrase.begin;
  condition.note({"match length", kind, std::to_string(std::min<std::size_t>(length, 3))});
  if (length == 1) {
    const auto at = match.phrase.begin;
    if (is_number(question.words[at])) condition.note({"match number", kind});
    const auto& own = match.value->words;
    if (how != "respelt" &&
        std::ranges::find(own, question.words[at].text, &Word::text) == own.end()) {
      const bool plural = question.words[at].text.ends_with("s");
      condition.note({"match inflected", kind, plural ? "plural" : ""});
    }
    if (question.cue_at(at) != nullptr) condition.note({"match cue", kind});
    if (std::ranges::any_of(grounding.fields, [&](const Field* field) {
          return grounding.mention(*field).words[at];
        }))
      condition.note({"match also column", kind});
    if (std::ranges::any_of(grounding.table_words, [&](const WordSet& named) { return named[at]; }))
      condition.note({"match also table", kind});
  }
  if ((condition.words & question.head).any()) condition.note({"match head", kind, question.asks});
  if (condition.telling) condition.note({"match telling", kind});
  if (question.capitalised(match.phrase.begin)) condition.note({"match capitalised", kind});
  if (condition.field->subject) condition.note({"match subject"});
  if (condition.field->identifier()) condition.note({"match identifier", kind});
  for (const auto& twin : grounding.profile.fields) {
    if (!are_twins(grounding, *condition.field, twin)) continue;
    const auto& own = grounding.mention(*condition.field).words;
    const auto& other = grounding.mention(twin).words;
    condition.note({"match one side", (own & ~other).any() ? "named" : "",
                    (other & ~own).any() ? "other named" : ""});
  }
  const auto rows = static_cast<double>(grounding.profile.tables[condition.field->table].rows);
  condition.note({"match frequency", kind},
                 std::sqrt(static_cast<double>(match.value->count) / rows));
  if (match.phrase.begin > 0 && is_function_word(question.words[match.phrase.begin - 1]))
    for (const auto& word : condition.field->words)
      condition.note({"match after", question.words[match.phrase.begin - 1].text, word.stem});
  attach_mention(grounding, condition);
  grounding.conditions.push_back(std::move(condition));
}

/// Whether the cell is a list, such as "red; blue", with `item` in it. "Paris, Texas" is none,
/// unless the column has Texas on its own too.
bool lists(const IndexedValue& cell, const std::string& item, const ValueIndex& index) {
  const auto alone = [&](const std::string& other) {
    const auto words = words_of(other);
    return !words.empty() && other != item &&
           std::ranges::any_of(index.resembling(words[0]), [&](const IndexedValue* value) {
             return value->field == cell.field && value->text == other;
           });
  };
  for (const std::string_view mark : {";", "|", ",", "/", "\n"}) {
    auto items = split(cell.text, mark);
    for (auto& one : items) one = std::string(trim(one));
    if (items.size() > 1 && std::ranges::count(items, item) > 0)
      return mark == ";" || mark == "|" || std::ranges::any_of(items, alone);
  }
  return false;
}

/// The conditions for one phrase in one column. Matches are commonest first.
void add_for_phrase(Grounding& grounding, const Field& field, std::vector<Match> matches) {
  const double strongest = std::ranges::max(matches, {}, &Match::strength).strength;
  std::erase_if(matches, [&](const Match& match) { return match.strength < strongest; });
  std::vector<Match> whole;
  std::ranges::copy_if(matches, std::back_inserter(whole),
                       [](const Match& m) { return m.share == 1; });
  if (whole.empty())
    std::ranges::copy_if(matches, std::back_inserter(whole),
                         [](const Match& m) { return m.share > 0.9; });

  // A value spelt out in the question wins, and the longest such: "C++" is not "C".
  const auto signs = [&](const Match& match) {
    return fold(grounding.question.text).find(fold(trim(match.value->text))) == std::string::npos;
  };
  if (!std::ranges::all_of(whole, signs)) {
    std::erase_if(whole, signs);
    const auto length = [](const Match& match) { return fold(trim(match.value->text)).size(); };
    const auto longest = length(std::ranges::max(whole, {}, length));
    std::erase_if(whole, [&](const Match& match) { return length(match) < longest; });
  }

  const auto exact = whole.size();
  for (const auto& match : matches)
    if (exact > 0 && lists(*match.value, whole.front().value->text, grounding.profile.values))
      whole.push_back(match);
  if (whole.size() == matches.size() && whole.size() > exact + most_values_listed) {
    auto condition = mentions_condition(field, whole.front().value->text);
    condition.pins = field.sql;
    return add(grounding, std::move(condition), "value", "whole", whole.front());
  }
  if (!whole.empty())
    add(grounding, equals_condition(field, texts_of(whole)), "value", "whole", whole.front());
  if (whole.size() == matches.size()) return;

  const auto& first = matches.front();
  const auto* how = !whole.empty() ? "wider" : (matches.size() == 1 ? "only" : "several");
  const auto in_order = std::ranges::find_if(
      matches, [](const Match& m) { return m.in_order && !m.spelling.empty(); });
  if (matches.size() <= most_values_listed || in_order == matches.end()) {
    matches.resize(std::min<std::size_t>(matches.size(), 50));
    add(grounding, equals_condition(field, texts_of(matches)), "part", how, first);
  } else {
    add(grounding, mentions_condition(field, in_order->spelling), "part", how, first);
  }
  if (whole.empty() && matches.size() > 1 && first.value->count > 2 * matches[1].value->count)
    add(grounding, equals_condition(field, {first.value->text}), "part", "commonest", first);
}

void add_indexed(Grounding& grounding, const ValueIndex& index) {
  const auto& words = grounding.question.words;
  // Ordered by position in the profile and the index, so that plans come in a fixed order.
  for (std::size_t begin = 0; begin < words.size(); ++begin) {
    auto values = index.resembling(words[begin]);
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    std::map<const Field*, std::map<std::size_t, std::vector<Match>>> by_end;
    for (const auto* value : values) {
      if (is_function_word(words[begin]) && value->words.size() > 1 &&
          value->words[0].text != words[begin].text && !grounding.question.capitalised(begin))
        continue;
      const auto match = match_at(grounding, *value, begin);
      if (!match) continue;
      const auto longer = begin > 0 ? match_at(grounding, *value, begin - 1) : std::nullopt;
      if (longer && longer->phrase.end >= match->phrase.end && longer->share > match->share &&
          match->share < 1 && longer->share == 1)
        continue;
      by_end[value->field][match->phrase.end].push_back(*match);
    }
    for (const auto& field : grounding.profile.fields)
      for (auto& [end, matches] : by_end[&field])
        add_for_phrase(grounding, field, std::move(matches));
  }
}

/// Finds the values that the question spells out in a column too large for the index.
ValueIndex look_up(const Grounding& grounding, Database& database) {
  constexpr std::size_t longest_value = 6;
  const auto& question = grounding.question;
  std::set<std::string> phrases;
  for (std::size_t begin = 0; begin < question.words.size(); ++begin)
    for (auto end = begin + 1; end <= std::min(question.words.size(), begin + longest_value); ++end)
      phrases.insert(sql_string(fold(question.typed({begin, end}))));
  ValueIndex index;
  if (phrases.empty()) return index;
  for (const auto* field : grounding.profile.unindexed) {
    const auto found = database.query(fmt::format(
        "SELECT {0}, count(*) FROM {1} WHERE lower(strip_accents({0})) IN (SELECT unnest([{2}]))"
        " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100",
        field->sql, sql_name(grounding.profile.tables[field->table].name),
        join(std::vector(phrases.begin(), phrases.end()), ", ")));
    std::vector<ValueCount> values;
    values.reserve(found.rows.size());
    for (const auto& row : found.rows) values.push_back({row[0], std::get<std::int64_t>(row[1])});
    index.add(*field, values);
  }
  return index;
}

/// "E-wallet" for Ewallet, "full time" for Fulltime.
void add_joined(Grounding& grounding, std::size_t at) {
  const auto& words = grounding.question.words;
  if (is_number(words[at]) || is_number(words[at + 1])) return;
  const auto joined = words_of(words[at].text + words[at + 1].text).front();
  std::map<const Field*, std::vector<Match>> found;
  for (const auto* value : grounding.profile.values.resembling(joined)) {
    const auto word = std::ranges::find(value->words, joined.stem, &Word::stem);
    if (word == value->words.end() ||
        std::ranges::find(found[value->field], value, &Match::value) != found[value->field].end())
      continue;
    found[value->field].push_back(
        {.value = value,
         .phrase = {at, at + 2},
         .share = share_of(*value, {static_cast<std::size_t>(word - value->words.begin())}),
         .spelling = value->text.substr(word->begin, word->end - word->begin)});
  }
  for (const auto& field : grounding.profile.fields)
    if (!found[&field].empty()) add_for_phrase(grounding, field, found[&field]);
}

void add_respelt(Grounding& grounding, std::size_t at) {
  const auto& asked = grounding.question.words[at];
  if (is_function_word(asked) && !grounding.question.capitalised(at) &&
      (at == 0 || grounding.question.words[at - 1].text != "the"))
    return;
  for (const auto& spelling : other_spellings(asked))
    for (const auto* value : grounding.profile.values.resembling(spelling)) {
      const bool same = value->words.size() == 1
                            ? value->words[0].stem == spelling.stem && spelling.stem != asked.stem
                            : initials(value->words) == spelling.text && is_function_word(spelling);
      // M is also a size, in a column with more values.
      if (same && (spelling.text.size() > 1 || value->field->column->distinct <= 3))
        add(grounding, equals_condition(*value->field, {value->text}), "value", "respelt",
            {value, {at, at + 1}, 1, 1});
    }
}

/// Codes in capitals that begin a word of the question: BOS for Boston.
void add_shortened(Grounding& grounding, const Field& field) {
  constexpr std::size_t most_codes = 300;
  const auto& values = grounding.profile.values.of(field);
  const auto& words = grounding.question.words;
  for (const auto& value : std::span(values).first(std::min(values.size(), most_codes))) {
    if (value.words.size() != 1 || value.text.size() < 3 || value.text.size() > 4 ||
        !std::ranges::all_of(value.text, [](char c) { return c >= 'A' && c <= 'Z'; }))
      continue;
    for (std::size_t at = 0; at < words.size(); ++at)
      if (words[at].text.size() > value.text.size() + 1 &&
          words[at].text.starts_with(value.words[0].text) &&
          grounding.question.cue_at(at) == nullptr)
        add(grounding, equals_condition(field, {value.text}), "part", "shortened",
            {&value, {at, at + 1}, 0.8, 1});
  }
}

/// Columns of one-letter codes, such as M and F, or "W 3-1" and "L 0-2".
void add_coded(Grounding& grounding, const Field& field) {
  constexpr std::size_t most_codes = 5;
  std::map<std::string, const IndexedValue*> codes;
  std::size_t coded = 0;
  const auto& values = grounding.profile.values.of(field);
  for (const auto& value : values) {
    if (value.words.empty() || value.words[0].text.size() != 1 || is_number(value.words[0]))
      continue;
    if (value.words.size() > 1 && value.text[value.words[0].end] != ' ') continue;
    codes.try_emplace(value.words[0].text, &value);
    ++coded;
  }
  const bool just_letters = codes.contains("a") && codes.contains("b");
  if (just_letters || codes.size() > most_codes || coded * 3 < values.size() * 2) return;
  const auto& words = grounding.question.words;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto code = codes.find(words[at].text.substr(0, 1));
    if (code == codes.end() || !other_spellings(words[at]).empty() || is_function_word(words[at]) ||
        words[at].text.size() < 3)
      continue;
    const auto& value = *code->second;
    auto condition = value.words.size() == 1
                         ? equals_condition(field, {value.text})
                         : mentions_condition(field, value.text.substr(value.words[0].begin, 1));
    condition.note({"code for", words[at].stem});
    add(grounding, std::move(condition), "code", "code", {&value, {at, at + 1}, 1, 0});
  }
}

}  // namespace

Condition equals_condition(const Field& field, const std::vector<std::string>& values) {
  std::vector<std::string> literals;
  std::vector<std::string> quoted;
  for (const auto& value : values) {
    literals.push_back(sql_string(value));
    quoted.push_back('"' + value + '"');
  }
  return {.field = &field,
          .sql = values.size() == 1 ? fmt::format("{} = {}", field.sql, literals[0])
                                    : fmt::format("{} IN ({})", field.sql, join(literals, ", ")),
          .reading = fmt::format("{} is {}", field.label, join(quoted, " or ")),
          .pins = field.sql};
}

void add_value_conditions(Grounding& grounding, Database& database) {
  add_indexed(grounding, grounding.profile.values);
  if (!grounding.profile.unindexed.empty()) add_indexed(grounding, look_up(grounding, database));
  for (const auto& field : grounding.profile.fields) {
    add_coded(grounding, field);
    add_shortened(grounding, field);
  }
  for (std::size_t at = 0; at < grounding.question.words.size(); ++at) add_respelt(grounding, at);
  for (std::size_t at = 1; at < grounding.question.words.size(); ++at)
    add_joined(grounding, at - 1);
}

}  // namespace rowsight

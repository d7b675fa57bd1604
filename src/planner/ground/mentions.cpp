// Which words of a question name which columns and tables.

#include <algorithm>

#include "planner/ground/grounding.h"
#include "planner/ground/thesaurus.h"

namespace rowsight {
namespace {

double name_likeness(const Word& asked, const Word& named, bool by_meaning) {
  if (is_function_word(asked) != is_function_word(named)) return 0;
  const double direct = likeness(asked, named);
  if (direct >= 0.75) return direct;
  const bool short_form = abbreviates(named, asked) || abbreviates(asked, named);
  return std::max({direct, short_form ? 0.75 : 0, by_meaning ? synonymy(asked, named) : 0});
}

/// The `spelt` words are a whole column's name already, so their synonyms are not wanted.
Mention match_name(const Question& question, const std::vector<Word>& name, const WordSet& spelt) {
  const auto& words = question.words;
  const bool has_content = !std::ranges::all_of(name, is_function_word);
  Mention mention;
  double counted = 0;
  for (const auto& named : name) {
    if (is_function_word(named) && has_content) continue;
    double best = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      double strength = name_likeness(words[i], named, !spelt[i]);
      if (is_function_word(words[i]) && !question.capitalised(i)) strength /= 2;
      // "zip code" for zipcode, and one letter for a word, as in the columns W and L.
      if (i + 1 < words.size() && words[i].text + words[i + 1].stem == named.stem) {
        strength = 1;
        mention.add(i + 1, 1);
      }
      if (strength == 0 && name.size() == 1 && named.text.size() == 1 && !is_number(named) &&
          !is_function_word(words[i]) && words[i].text.starts_with(named.text))
        strength = 0.4;
      if (strength > 0) mention.add(i, strength);
      best = std::max(best, strength);
    }
    mention.share += best;
    mention.names_noun = best > 0;
    ++counted;
  }
  if (counted > 0) mention.share /= counted;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is_function_word(words[i]) || name.size() < 2) continue;
    if (words[i].text == initials(name) || words[i].stem == name[0].text + name[1].stem) {
      mention.add(i, 0.9);
      mention.share = std::max(mention.share, 0.9);
    }
  }
  // A bare number in common, as with "Top 10", is no mention of a name that has words too.
  const auto number_at = [&](const auto& entry) { return is_number(words[entry.first]); };
  if (std::ranges::all_of(mention.strength, number_at) && mention.share < 0.3) return {};
  // Nor is the "%" of "what % of", or the "total" of "total sales".
  const auto operation_at = [&](const auto& entry) {
    const auto* cue = question.cue_at(entry.first);
    return cue != nullptr && (cue->is("share") || cue->is("count") || cue->is("mean")) &&
           !cue->is("light");
  };
  if (std::ranges::all_of(mention.strength, operation_at) && mention.share < 0.55) return {};
  return mention;
}

WordSet words_in(const Question& question, const std::vector<Word>& text) {
  WordSet found;
  for (std::size_t i = 0; i < question.words.size(); ++i)
    found[i] =
        !is_function_word(question.words[i]) && std::ranges::any_of(text, [&](const Word& word) {
          return likeness(question.words[i], word) >= 0.75 ||
                 synonymy(question.words[i], word) >= 0.7;
        });
  return found;
}

/// "Sensor 7" names one column, not the hundred others that also begin with "sensor".
void drop_namesakes(Grounding& grounding, const WordSet& spelt) {
  constexpr std::ptrdiff_t many = 8;
  const auto namesake = [&](const auto& entry) {
    const auto& mention = entry.second;
    return mention.words.any() && mention.share <= 0.95 && (mention.words & ~spelt).none();
  };
  if (std::ranges::count_if(grounding.mentions, namesake) >= many)
    std::erase_if(grounding.mentions, namesake);
}

/// A column called just "count" counts whatever its table is about.
void mention_tally(Grounding& grounding, const Field& field) {
  if (!field.tally()) return;
  auto& mention = grounding.mentions[&field];
  for (std::size_t word = 0; word < grounding.question.words.size(); ++word)
    if (grounding.table_words[field.table][word]) {
      mention.add(word, 0.8);
      mention.share = 1;
      mention.names_noun = true;
    }
}

}  // namespace

void Mention::add(std::size_t word, double how_strong) {
  words.set(word);
  strength[word] = std::max(strength[word], how_strong);
}

WordSet Mention::cluster() const {
  constexpr std::size_t widest_gap = 4;
  WordSet best;
  WordSet current;
  std::size_t previous = 0;
  for (const auto& [word, how_strong] : strength) {
    if (word > previous + widest_gap) current.reset();
    current.set(word);
    if (current.count() >= best.count()) best = current;
    previous = word;
  }
  return best;
}

const Mention& Grounding::mention(const Field& field) const {
  static const Mention none;
  const auto found = mentions.find(&field);
  return found == mentions.end() ? none : found->second;
}

Field& Grounding::add_field(Field field, Mention mention) {
  auto& made = made_fields.emplace_back(std::move(field));
  fields.push_back(&made);
  mentions[&made] = std::move(mention);
  return made;
}

void find_mentions(Grounding& grounding) {
  WordSet spelt;
  for (const auto& field : grounding.profile.fields)
    if (const auto mention = match_name(grounding.question, field.words, ~WordSet());
        mention.share > 0.95)
      spelt |= mention.words;
  for (const auto& field : grounding.profile.fields) {
    grounding.fields.push_back(&field);
    auto& mention = grounding.mentions[&field] = match_name(grounding.question, field.words, spelt);
    const auto name = mention.cluster();
    if (mention.share > 0.9 && name.count() >= 2 &&
        extent(name).words().count() <= field.words.size())
      grounding.question.take_as_name(name);
  }
  drop_namesakes(grounding, spelt);
  for (const auto& table : grounding.profile.tables)
    grounding.table_words.push_back(words_in(grounding.question, words_of_name(table.name)));
  for (const auto& field : grounding.profile.fields) mention_tally(grounding, field);
  // "Which film" in a table of films asks for the column that names them.
  for (auto& [field, mention] : grounding.mentions) {
    const auto named = grounding.table_words[field->table] & grounding.question.head;
    if (!field->subject || named.none() || grounding.question.asks == "many") continue;
    mention.add(extent(named).begin, 0.9);
    mention.share = std::max(mention.share, 0.7);
    mention.names_noun = true;
  }
}

void attach_mention(const Grounding& grounding, Condition& condition) {
  const auto& question = grounding.question;
  const auto& mention = grounding.mention(*condition.field);
  const auto free = mention.words & ~condition.words;
  const auto phrase = extent(condition.words);
  const auto passable = [&](std::size_t i) {
    return is_function_word(question.words[i]) || question.cue_at(i) != nullptr;
  };
  // Walks away from the phrase over words that name nothing, then takes the run of the mention.
  const auto reach = [&](std::size_t from, int step, std::size_t& distance) {
    WordSet taken;
    auto at = from;
    for (distance = 0; at < question.words.size() && !free[at] && passable(at) && distance < 4;
         ++distance)
      at += static_cast<std::size_t>(step);
    for (; at < question.words.size() &&
           (free[at] || (taken.any() && is_function_word(question.words[at])));
         at += static_cast<std::size_t>(step))
      taken[at] = free[at];
    return taken;
  };
  std::size_t before_distance = 0;
  std::size_t after_distance = 0;
  const auto before = reach(phrase.begin - 1, -1, before_distance);
  const auto after = reach(phrase.end, 1, after_distance);
  std::string_view place = free.any() ? "far" : "none";
  if (before.any() && (after.none() || before_distance <= after_distance)) {
    place = before_distance == 0 ? "just before" : "before";
    condition.words |= before;
  } else if (after.any()) {
    place = after_distance == 0 ? "just after" : "after";
    condition.words |= after;
  }
  condition.note({"named", condition.kind, place});
  if (free.any()) condition.note({"named share", place == "far" ? "far" : "near"}, mention.share);
}

void classify_words(Grounding& grounding) {
  const auto& question = grounding.question;
  WordSet values;
  WordSet parts;
  WordSet fragments;
  WordSet fields;
  WordSet near_fields;
  WordSet topic;
  WordSet literals;
  for (const auto& condition : grounding.conditions) {
    const bool common_label = condition.telling && condition.rows >= 8 && condition.strength == 1 &&
                              (condition.words & question.head).none() &&
                              !names_records(question.words[extent(condition.words).begin]);
    if ((condition.kind == "value" && condition.strength > 0.7) || common_label)
      values |= condition.words;
    if (condition.kind == "part") (condition.telling ? parts : fragments) |= condition.words;
  }
  for (const auto& field : grounding.profile.fields)
    for (const auto& [word, strength] : grounding.mention(field).strength)
      if (strength >= 0.6) (strength >= 0.75 ? fields : near_fields).set(word);
  for (std::size_t table = 0; table < grounding.table_words.size(); ++table)
    topic |= grounding.table_words[table] |
             words_in(question, words_of(grounding.profile.tables[table].caption));
  for (const auto& literal : grounding.literals) literals |= literal.words();

  grounding.uses.resize(question.words.size());
  for (std::size_t i = 0; i < question.words.size(); ++i) {
    const auto* cue = question.cue_at(i);
    auto& kind = grounding.uses[i].kind;
    if (cue != nullptr && cue->is("worth") && !cue->is("light")) cue = nullptr;
    if (cue != nullptr && !cue->is("light"))
      kind = "cue";
    else if (is_function_word(question.words[i]) && !(question.capitalised(i) && values[i]))
      kind = "function";
    else if (cue != nullptr)
      kind = "light";
    else if (topic[i] || (names_records(question.words[i]) && !fields[i] && !values[i]))
      kind = "topic";
    else if (literals[i] || is_number(question.words[i]))
      kind = "number";
    else if (fields[i])
      kind = "field";
    else if (values[i])
      kind = "value";
    else if (near_fields[i])
      kind = "synonym";
    else if (parts[i])
      kind = "part";
    else if (fragments[i])
      kind = question.capitalised(i) ? "part" : "fragment";
    else
      kind = question.capitalised(i) ? "name" : "other";
  }
}

}  // namespace rowsight

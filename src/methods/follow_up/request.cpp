#include "methods/follow_up/request.h"

#include <algorithm>
#include <cmath>

#include "methods/follow_up/link.h"
#include "methods/follow_up/naming.h"
#include "methods/follow_up/pronouns.h"
#include "methods/follow_up/sql_parts.h"
#include "planner/ground/thesaurus.h"

namespace rowsight::follow_up {
namespace {

constexpr double most_places = 1000;

/// Accounts for the follow-up's words, the most particular phrases first.
class RequestReader {
 public:
  RequestReader(const Grounding& grounding, const Outline& last, const std::set<std::string>& known,
                Choices& choices)
      : grounding_(grounding),
        question_(grounding.question),
        last_(last),
        known_(known),
        choices_(choices),
        cues_(grounding) {}

  Request run() {
    if (question_.words.empty()) return {};
    read_opening();
    read_reference();
    read_drops();
    read_places();
    read_groups();
    read_tests();
    read_order();
    read_aggregate();
    read_fields();
    read_leftovers();
    // "Rank by price instead" keeps the places.
    if (last_.picks() && request_.measure != nullptr && signs_.swaps) request_.sorts = false;
    request_.link = link_of(request_, signs_, grounding_, cues_, last_);
    return request_;
  }

 private:
  [[nodiscard]] WordSet free() const { return Phrase{0, size()}.words() & ~cues_.used; }
  [[nodiscard]] std::size_t size() const { return question_.words.size(); }
  [[nodiscard]] std::string_view kind(std::size_t word) const {
    return word < size() ? grounding_.uses[word].kind : "";
  }
  [[nodiscard]] std::size_t after_article(std::size_t word) const {
    return word < size() && question_.words[word].text == "the" ? word + 1 : word;
  }

  bool take_at(std::size_t& word, std::string_view cue_class) {
    const auto phrase = cues_.at(word, cue_class);
    if (!phrase) return false;
    cues_.used |= phrase->words();
    word = phrase->end;
    return true;
  }

  const Field* take_field(std::size_t word) {
    const auto named = field_at(grounding_, word, free(), last_, choices_);
    cues_.used |= named.words;
    return named.field;
  }

  /// Not the "who" of "those who smoke".
  [[nodiscard]] bool is_question_word(std::size_t word) const {
    if (cues_.used[word] || !cues_.at(word, "asking")) return false;
    const auto& text = question_.words[word].text;
    if ((text == "when" || text == "where") && word + 1 < size() &&
        !cues_.at(word + 1, "auxiliary"))
      return false;
    return word == signs_.start || text == "how" || text.starts_with("what") ||
           !question_.gap_before(word).empty() || cues_.at(word - 1, "preposition") ||
           cues_.at(word - 1, "fragment") || question_.words[word - 1].text == "me" ||
           cues_.at(word - 1, "show");
  }

  void read_opening() {
    const auto skip_polite = [&] {
      while (signs_.start + 1 < size() && question_.words[signs_.start].text != "next" &&
             take_at(signs_.start, "polite")) {
      }
    };
    skip_polite();
    signs_.swaps = take_at(signs_.start, "swap");
    const bool but = question_.words[std::min(signs_.start, size() - 1)].text == "but";
    signs_.joined = !signs_.swaps && take_at(signs_.start, "joining");
    skip_polite();
    const bool opens_question = signs_.start < size() && is_question_word(signs_.start);
    if (const auto phrase = opens_question ? std::nullopt : cues_.take("replacing");
        phrase && phrase->end < size()) {
      auto end = phrase->end + 1;
      while (end < size() && question_.gap_before(end) != ",") ++end;
      request_.replaced = Phrase{phrase->end, end}.words();
      cues_.used |= request_.replaced;
      signs_.swaps = true;
    }
    signs_.swaps = cues_.take("instead") || signs_.swaps;
    request_.linking = cues_.used;
    if (cues_.take("narrow") || but) request_.manner = Manner::narrow;
    signs_.joined =
        signs_.joined || cues_.at(signs_.start, "narrow") || cues_.at(signs_.start, "widen");
    if (cues_.take("widen")) request_.manner = Manner::widen;
    if (cues_.take("compare")) request_.manner = Manner::compare;
    for (auto word = signs_.start; word < size(); ++word)
      signs_.asks = signs_.asks || is_question_word(word);
    // "The cheapest one" stands for a noun of the last question.
    signs_.joined = signs_.joined || (!signs_.asks && size() <= signs_.start + 3 &&
                                      cues_.at(size() - 1, "stand-in"));
    signs_.asks = signs_.asks || (cues_.at(signs_.start, "auxiliary") &&
                                  signs_.start + 1 < size() && !signs_.swaps);
  }

  void read_reference() {
    const bool within = cues_.find("within").has_value();
    if (const auto phrase = cues_.find("which ones"); phrase && phrase->end == size()) {
      cues_.used |= phrase->words();
      request_.lists = true;
      request_.pronoun = Pronoun::plural;
      return;
    }
    const auto reference = find_reference(grounding_, cues_);
    request_.pronoun = reference.pronoun;
    cues_.used |= reference.words;
    if (reference.words.any()) signs_.pronoun = question_.words[extent(reference.words).begin].text;
    if (reference.pronoun == Pronoun::singular && reference.has_noun)
      request_.linking |= reference.words;
    if (within && reference.pronoun != Pronoun::none) request_.manner = Manner::within;
  }

  /// Whether the word names a period, whose tests are then dropped.
  bool drop_period(std::size_t word) {
    const auto* cue = question_.cue_at(word);
    const auto unit = cue == nullptr                           ? Unit::number
                      : cue->is("year")                        ? Unit::year
                      : cue->is("month") || cue->is("quarter") ? Unit::month
                      : cue->is("weekday")                     ? Unit::weekday
                      : cue->is("day") || cue->text == "time"  ? Unit::date
                                                               : Unit::number;
    if (unit == Unit::number) return false;
    for (const auto& field : grounding_.profile.fields)
      if (auto sql = in_unit(field, field.year && unit == Unit::date ? Unit::year : unit))
        request_.dropped.push_back(*sql);
    cues_.used |= cue->words();
    return true;
  }

  /// Drops the tests of the column, period or value at the word.
  bool drop_at(std::size_t word, bool values) {
    if (word >= size()) return false;
    const auto rest = free() & Phrase{word, size()}.words();
    if (const auto* test = values ? best_condition(grounding_, rest, last_, choices_) : nullptr) {
      cues_.used |= test->words;
      request_.dropped.push_back(test->sql);
      return true;
    }
    if (drop_period(word)) return true;
    const auto* field = take_field(word);
    if (field != nullptr) request_.dropped.push_back(field->sql);
    return field != nullptr;
  }

  /// "Any fine" drops a test, but "any fine over 50?" does not.
  bool drop_whole_phrase(std::size_t word) {
    const auto used = cues_.used;
    const auto dropped = request_.dropped;
    if (!drop_at(word, false)) return false;
    const auto end = extent(cues_.used & ~used).end;
    if (end == size() || !question_.gap_before(end).empty() || cues_.at(end, "preposition") ||
        cues_.at(end, "filler") || cues_.at(end, "whole") || cues_.at(end, "sum") ||
        cues_.used[end])
      return true;
    cues_.used = used;
    request_.dropped = dropped;
    return false;
  }

  void read_drops() {
    if (cues_.take("everything")) request_.drops_all = true;
    if (const auto phrase = cues_.find("any time"); phrase && drop_period(phrase->end - 1))
      cues_.used |= phrase->words();
    const auto noun = cues_.find("condition", signs_.start + 1);
    auto verb = cues_.find("drop");
    if (!verb) verb = cues_.find(noun ? "drop or exclude" : "ignore");
    if (verb) {
      // Without a word such as "filter", "drop Oslo" may as well mean "not Oslo".
      const bool tested = noun || last_has_string(after_article(verb->end));
      if (drop_at(after_article(verb->end), tested) || noun) {
        request_.drops_all = request_.dropped.empty();
        cues_.used |= verb->words() | (noun ? noun->words() : WordSet());
        if (request_.drops_all) cues_.take("any");
      }
    }
    for (auto any = cues_.find("any"); any; any = cues_.find("any", any->end)) {
      const bool all_rows = signs_.swaps && kind(any->end) == "topic" && any->end + 1 == size();
      if (all_rows || drop_whole_phrase(any->end)) cues_.used |= any->words();
      request_.drops_all = request_.drops_all || all_rows;
    }
  }

  /// Whether the last query names the value that starts at the word.
  [[nodiscard]] bool last_has_string(std::size_t word) const {
    const auto sql = to_sql(last_, grounding_.profile);
    return std::ranges::any_of(grounding_.conditions, [&](const Condition& condition) {
      return word < size() && condition.words[word] && sql.find(condition.sql) != std::string::npos;
    });
  }

  /// "Top three", "the 5 lowest", "the second highest", "the second one".
  void read_places() {
    if (cues_.take("second place")) request_.first = request_.last = 2;
    for (const auto& literal : grounding_.literals) {
      const auto before = literal.begin - 1;
      const auto* unit = question_.cue_at(literal.end);
      if (literal.unit != Unit::number || (literal.words() & ~free()).any() || literal.value < 1 ||
          literal.value > most_places || literal.value != std::floor(literal.value) ||
          (unit != nullptr && (unit->is("duration") || unit->is("share"))) ||
          cues_.at(before, "rising") || cues_.at(before, "falling") ||
          (literal.begin > 1 && question_.words[before - 1].text == "at"))
        continue;
      const auto extreme = [&](std::size_t word) {
        return cues_.at(word, "high") || cues_.at(word, "low");
      };
      const bool counted_off = cues_.at(before, "first") || cues_.at(before, "last");
      const bool alone =
          literal.ordinal && (literal.end == size() || cues_.at(literal.end, "filler"));
      if (!alone && !extreme(literal.end) && (literal.ordinal || !(counted_off || extreme(before))))
        continue;
      request_.last = static_cast<int>(literal.value);
      request_.first = literal.ordinal ? request_.last : 1;
      request_.reverses = cues_.at(before, "last").has_value();
      cues_.used |= literal.words();
      if (counted_off) cues_.used.set(before);
      return;
    }
  }

  void read_groups() {
    request_.sorts = cues_.take("sort").has_value();
    request_.splits = cues_.take("split").has_value();
    const bool orders = request_.sorts || request_.last > 0 || last_.picks();
    for (auto by = cues_.find("group"); by; by = cues_.find("group", by->end)) {
      const auto before = cues_.used;
      for (auto word = after_article(by->end); const auto* field = take_field(word);) {
        while (word < size() && (cues_.used[word] || field->has_word(question_.words[word].stem)))
          ++word;
        if (kind(word) == "value" || kind(word) == "number") {
          cues_.used = before;  // "By customer Lee" names a value.
          break;
        }
        if (field->amount() && !field->flag() && orders)
          request_.measure = field;
        else
          request_.keys.push_back(field);
        signs_.measures_by = request_.measure != nullptr;
        cues_.used |= by->words();
        if (word == size() || question_.words[word++].text != "and") break;
      }
    }
    for (const auto& cue : question_.cues)
      if (cue.is("each") && cue.text.ends_with("ly"))
        if (const auto* field = take_field(cue.begin)) request_.keys.push_back(field);
  }

  void read_tests() {
    while (const auto* test = best_condition(grounding_, free(), last_, choices_)) {
      request_.tests.push_back(test);
      request_.test_words |= test->words;
      cues_.used |= test->words;
    }
    for (std::size_t word = 0; word < size(); ++word)
      if (request_.test_words[word] && kind(word) == "topic" && !signs_.goes_on(cues_))
        request_.names_rows = true;
    for (const auto& literal : grounding_.literals) {
      const auto signs = comparators(question_, literal);
      if (literal.unit != Unit::number || literal.ordinal || (literal.words() & ~free()).any() ||
          cues_.at(literal.begin, "filler") || signs.size() > 2)
        continue;
      request_.number = &literal;
      cues_.used |= literal.words();
      if (const auto* cue = signs.back().cue) {
        request_.sign = signs.back().sign;
        if (cue->end > 0) cues_.used |= cue->words();
      }
      return;
    }
  }

  void read_order() {
    request_.reverses = cues_.take("reverse") || request_.reverses;
    request_.extreme_value = cues_.find("extreme value").has_value();
    if (cues_.take("rising")) request_.descending = false;
    if (cues_.take("falling")) request_.descending = true;
    request_.sorts = request_.sorts || request_.descending;
    if (request_.descending) return;
    if (const auto high = cues_.take("high")) {
      request_.descending = true;
      request_.says_top = question_.words[high->begin].text == "top";
    }
    if (!request_.descending && cues_.take("low")) request_.descending = false;
    // "Which is the lowest?" asks for one.
    if (request_.descending && request_.last == 0 && signs_.asks && last_.picks())
      request_.first = request_.last = 1;
    while (request_.descending && cues_.take(*request_.descending ? "high" : "low")) {
    }
  }

  void read_aggregate() {
    request_.whole = cues_.take("whole").has_value();
    for (const auto* name : {"share", "avg", "median", "stddev", "count"})
      if (cues_.take(name)) {
        request_.aggregate = name;
        return;
      }
    const auto phrase = cues_.find("sum");
    if (!phrase) return;
    // "Total" may also be a column.
    const auto column = field_at(grounding_, phrase->begin, free(), last_, choices_).field;
    const bool names_column =
        column != nullptr && column->amount() && request_.measure == nullptr &&
        field_at(grounding_, phrase->end, free(), last_, choices_).words.none();
    const bool adds_column = request_.manner == Manner::widen && last_.figure() == nullptr;
    if (names_column && (request_.descending || adds_column)) return;
    cues_.used |= phrase->words();
    request_.aggregate = "sum";
    if (!names_column) return;
    const auto measure = last_.measure();
    if (measure.empty() || measure == column->sql || choices_.other()) request_.measure = column;
  }

  void read_fields() {
    const bool shows = cues_.take("show").has_value();
    if (const auto rows = cues_.find("rows"); rows && kind(rows->begin) != "field") {
      cues_.used |= rows->words();
      signs_.says_rows = true;
      request_.shows_rows = request_.aggregate.empty() && request_.keys.empty();
    }
    for (std::size_t word = 0; word < size(); ++word) {
      if (cues_.used[word] || kind(word) == "function" || is_filler(word)) continue;
      const bool after_test = (word > 0 && request_.test_words[word - 1]) ||
                              (signs_.goes_on(cues_) && !request_.tests.empty());
      const bool names_rows = (kind(word) == "topic" && !names_other_table(word)) ||
                              (after_test && names_records(question_.words[word]));
      if (names_rows && after_test) cues_.used.set(word);  // "Male customers".
      request_.names_rows = request_.names_rows || names_rows;
      const auto named = field_at(grounding_, word, free(), last_, choices_);
      if (named.field == nullptr ||
          (kind(word) == "light" && grounding_.mention(*named.field).share < 1) ||
          (names_rows && grounding_.mention(*named.field).share < 1 && !measures(*named.field)) ||
          (kind(word) == "synonym" && known_.contains(question_.words[word].stem)))
        continue;
      cues_.used |= named.words;
      if (named.field->amount() && request_.measure == nullptr)
        request_.measure = named.field;
      else if (std::ranges::count(request_.keys, named.field) == 0)  // "Month by month".
        request_.named.push_back(named.field);
    }
    request_.lists =
        request_.lists || (shows && !request_.changes_items() && !request_.changes_order() &&
                           (request_.pronoun != Pronoun::none || request_.names_rows ||
                            question_.words.back().text == "me"));
  }

  /// Unless a column has that very word in its name.
  [[nodiscard]] bool is_filler(std::size_t word) const {
    return cues_.at(word, "filler") &&
           std::ranges::none_of(grounding_.fields, [&](const Field* field) {
             return field->has_word(question_.words[word].stem);
           });
  }

  /// In a table of salaries, "salary" names the rows, but after "average" it names the amount.
  [[nodiscard]] bool measures(const Field& field) const {
    const auto& aggregate = request_.aggregate;
    return field.amount() && !aggregate.empty() && aggregate != "count" && aggregate != "share";
  }

  [[nodiscard]] bool names_other_table(std::size_t word) const {
    const auto& tables = grounding_.table_words;
    return !tables[last_.table][word] &&
           std::ranges::any_of(tables, [&](const WordSet& words) { return words[word]; });
  }

  void read_leftovers() {
    while (cues_.take("filler") || cues_.take("narrow") || cues_.take("widen")) {
    }
    for (std::size_t word = 0; word < size(); ++word) {
      const auto use = kind(word);
      const bool repeated = use != "cue" && use != "number" && use != "value" && use != "name" &&
                            known_.contains(question_.words[word].stem);
      const auto* cue = question_.cue_at(word);
      const bool before_nt = word + 1 < size() && question_.words[word + 1].text == "t";
      const bool little =
          use == "function" || before_nt ||
          (use == "cue" && !cue->is("not") && is_function_word(question_.words[word]));
      request_.unused[word] = !cues_.used[word] && !little && use != "light" &&
                              (use != "topic" || names_other_table(word)) && !repeated;
      signs_.repeats =
          signs_.repeats || (!cues_.used[word] && repeated && use != "function" && use != "light");
    }
  }

  const Grounding& grounding_;
  const Question& question_;
  const Outline& last_;
  const std::set<std::string>& known_;
  Choices& choices_;
  Cues cues_;
  Request request_;
  Signs signs_;
};

}  // namespace

Request read_request(const Grounding& grounding, const Outline& last,
                     const std::set<std::string>& known, Choices& choices) {
  return RequestReader(grounding, last, known, choices).run();
}

}  // namespace rowsight::follow_up

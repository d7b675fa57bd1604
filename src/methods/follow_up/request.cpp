#include "methods/follow_up/request.h"

#include <algorithm>
#include <cmath>

#include "methods/follow_up/cues.h"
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
    if (last_.picks() && request_.measure != nullptr && swaps_) request_.sorts = false;
    request_.link = link();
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
    return word == start_ || text == "how" || text.starts_with("what") ||
           !question_.gap_before(word).empty() || cues_.at(word - 1, "preposition") ||
           cues_.at(word - 1, "fragment") || question_.words[word - 1].text == "me" ||
           cues_.at(word - 1, "show");
  }

  void read_opening() {
    const auto skip_polite = [&] {
      while (start_ + 1 < size() && question_.words[start_].text != "next" &&
             take_at(start_, "polite")) {
      }
    };
    skip_polite();
    swaps_ = take_at(start_, "swap");
    const bool but = question_.words[std::min(start_, size() - 1)].text == "but";
    joined_ = !swaps_ && take_at(start_, "joining");
    skip_polite();
    const bool opens_question = start_ < size() && is_question_word(start_);
    if (const auto phrase = opens_question ? std::nullopt : cues_.take("replacing");
        phrase && phrase->end < size()) {
      auto end = phrase->end + 1;
      while (end < size() && question_.gap_before(end) != ",") ++end;
      request_.replaced = Phrase{phrase->end, end}.words();
      cues_.used |= request_.replaced;
      swaps_ = true;
    }
    swaps_ = cues_.take("instead") || swaps_;
    request_.linking = cues_.used;
    if (cues_.take("narrow") || but) request_.manner = Manner::narrow;
    joined_ = joined_ || cues_.at(start_, "narrow") || cues_.at(start_, "widen");
    if (cues_.take("widen")) request_.manner = Manner::widen;
    if (cues_.take("compare")) request_.manner = Manner::compare;
    for (auto word = start_; word < size(); ++word) asks_ = asks_ || is_question_word(word);
    // "The cheapest one" stands for a noun of the last question.
    joined_ = joined_ || (!asks_ && size() <= start_ + 3 && cues_.at(size() - 1, "stand-in"));
    asks_ = asks_ || (cues_.at(start_, "auxiliary") && start_ + 1 < size() && !swaps_);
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
    if (reference.words.any()) pronoun_ = question_.words[extent(reference.words).begin].text;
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
    const auto noun = cues_.find("condition", start_ + 1);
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
      const bool all_rows = swaps_ && kind(any->end) == "topic" && any->end + 1 == size();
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
        measures_by_ = request_.measure != nullptr;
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
      if (request_.test_words[word] && kind(word) == "topic" && !goes_on())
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
    if (request_.descending && request_.last == 0 && asks_ && last_.picks())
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
      says_rows_ = true;
      request_.shows_rows = request_.aggregate.empty() && request_.keys.empty();
    }
    for (std::size_t word = 0; word < size(); ++word) {
      if (cues_.used[word] || kind(word) == "function" || is_filler(word)) continue;
      const bool after_test =
          (word > 0 && request_.test_words[word - 1]) || (goes_on() && !request_.tests.empty());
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
      repeats_ = repeats_ || (!cues_.used[word] && repeated && use != "function" && use != "light");
    }
  }

  /// "Which city has the most?"
  [[nodiscard]] bool ranks_without_measure() const {
    return request_.named.size() == 1 && (request_.descending || request_.last > 0) &&
           request_.measure == nullptr && request_.aggregate.empty() && request_.unused.none() &&
           request_.tests.empty();
  }

  /// "How many are closed?" leaves open what is counted; "how many women?" does not.
  [[nodiscard]] bool counts_something_unsaid() const {
    return question_.asks == "many" && asks_ && cues_.at(start_ + 2, "auxiliary") &&
           !request_.names_rows && !says_rows_ && request_.keys.empty() &&
           request_.measure == nullptr && request_.named.empty();
  }

  /// Whether it opens as the rest of a sentence would: "for members", "when it rains".
  [[nodiscard]] bool goes_on() const {
    return !asks_ && (cues_.at(start_, "preposition") || cues_.at(start_, "fragment"));
  }

  /// Whether it stands alone, if it has no word that ties it to the last question.
  [[nodiscard]] bool is_complete() const {
    const auto& r = request_;
    const bool continues = goes_on();
    const bool finds = !r.aggregate.empty() || r.measure != nullptr;
    if ((r.names_rows || repeats_) && (!continues || finds || r.lists || r.changes_order()))
      return true;
    if (r.measure != nullptr && !r.named.empty()) return true;
    if (r.unused.any()) return !continues || finds;
    if (r.measure != nullptr && !r.sorts &&
        (asks_ || !r.aggregate.empty() || !r.keys.empty() || r.changes_tests() || r.whole ||
         (r.descending && (r.last == 0 || !measures_by_))))
      return true;
    if (!r.named.empty() && r.manner != Manner::widen && !r.sorts) {
      const auto labels = last_.labels();
      return !ranks_without_measure() ||
             (asks_ ? !cues_.at(size() - 1, "high") && !cues_.at(size() - 1, "low")
                    : std::ranges::count(labels, r.named[0]->sql) == 0);
    }
    if (r.aggregate == "count" && !r.keys.empty()) return true;
    if (r.tests.empty() && r.number == nullptr) return false;
    // With conditions, only they alone are a fragment: "in March?", "Oslo only", "hired after
    // 2010".
    if (continues) return false;
    const auto alone =
        r.tests.size() + (r.number != nullptr ? 1 : 0) == 1 || r.manner != Manner::swap;
    return asks_ || finds || !r.keys.empty() || !r.dropped.empty() || says_rows_ ||
           cues_.at(start_, "show") || (kind(start_) == "light" && !r.test_words[start_]) ||
           (!alone && start_ == 0);
  }

  /// Whether it asks for something that changing the last query's parts would not give.
  [[nodiscard]] bool asks_anew() const {
    const auto& r = request_;
    if (r.lists || !asks_ || ranks_without_measure()) return false;
    const bool counts = r.aggregate == "count" || r.aggregate == "share";
    if (!r.named.empty() || (counts ? r.measure != nullptr : r.unused.any())) return true;
    const auto& asks = question_.asks;
    if (asks == "where" || asks == "when" || asks == "why" || asks == "how") return true;
    if (r.changes_order() && r.tests.empty() && (r.measure == nullptr || last_.grouped()))
      return false;
    return r.aggregate.empty();
  }

  /// "How many?" counts the things that were listed, or gives the leader's own figure.
  void point_bare_amount() {
    auto& r = request_;
    const bool bare = (r.aggregate == "count" || r.aggregate == "sum") && asks_ &&
                      r.pronoun == Pronoun::none && !r.changes_tests() && !r.changes_order() &&
                      r.keys.empty() && r.named.empty() && r.measure == nullptr && !r.names_rows &&
                      r.unused.none();
    if (!bare || (!last_.picks() && !last_.distinct && last_.having.empty())) return;
    r.pronoun = Pronoun::plural;
    r.names_rows = last_.picks() && last_.ranking->first == last_.ranking->last;
  }

  /// Whether the last query picked anything out. "Did it snow?" is not about a count.
  [[nodiscard]] bool has_referent() const {
    if (pronoun_ == "he" || pronoun_ == "she" || last_.picks() || !last_.having.empty())
      return true;
    const auto* figure = last_.figure();
    if (figure == nullptr) return !last_.tests.empty() || !last_.limit.empty();
    return figure->sql.starts_with("max(") || figure->sql.starts_with("min(") ||
           (pronoun_ != "it" && (!last_.tests.empty() || !filters_in(figure->sql).empty()));
  }

  Link link() {
    point_bare_amount();
    auto& r = request_;
    // "Plot those" and "explain that" ask for no condition, though no column has their verb.
    r.commands = r.pronoun != Pronoun::none && start_ < size() && r.unused[start_];
    if (r.pronoun != Pronoun::none && asks_anew() && !has_referent()) return Link::fresh;
    if (r.pronoun != Pronoun::none) return asks_anew() ? Link::question : Link::change;
    if (swaps_) return Link::change;
    const bool complete = is_complete();
    if (counts_something_unsaid() && (!r.tests.empty() || r.unused.any())) {
      r.may_be_fresh = !joined_;
      if (joined_) return Link::change;
      return last_.tests.empty() ? Link::fresh : Link::question;
    }
    const bool lacks_subject =
        !r.names_rows && !repeats_ && r.measure == nullptr && r.named.empty() && r.unused.none();
    if (joined_ && complete && asks_ && !(lacks_subject && !r.aggregate.empty())) {
      r.may_be_fresh = r.names_rows || !r.tests.empty();
      r.likely_fresh = !r.tests.empty();
      return Link::question;
    }
    if (joined_) return Link::change;
    if (complete ||
        !(r.changes_tests() || r.changes_order() || r.changes_items() || r.unused.any()))
      return Link::fresh;
    r.may_be_fresh = !r.named.empty() && asks_;
    return Link::change;
  }

  const Grounding& grounding_;
  const Question& question_;
  const Outline& last_;
  const std::set<std::string>& known_;
  Choices& choices_;
  Cues cues_;
  Request request_;
  std::size_t start_ = 0;  ///< The first word after those that open it.
  bool swaps_ = false;     ///< "What about", "instead".
  bool joined_ = false;    ///< "And", "only".
  bool asks_ = false;      ///< It has a question word of its own, or opens with a verb.
  std::string pronoun_;
  bool measures_by_ = false;  ///< The measure follows "by", as in "top 3 by price".
  bool says_rows_ = false;
  bool repeats_ = false;  ///< It has words of the first question that name no column.
};

}  // namespace

Request read_request(const Grounding& grounding, const Outline& last,
                     const std::set<std::string>& known, Choices& choices) {
  return RequestReader(grounding, last, known, choices).run();
}

}  // namespace rowsight::follow_up

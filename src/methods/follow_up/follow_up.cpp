#include "methods/follow_up/follow_up.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "methods/follow_up/cues.h"
#include "methods/follow_up/periods.h"
#include "methods/follow_up/rephrase.h"
#include "methods/follow_up/revise.h"
#include "methods/follow_up/sql_parts.h"
#include "methods/open/open.h"
#include "methods/open/scope.h"
#include "planner/planner.h"
#include "util/text.h"

namespace rowsight {
namespace follow_up {
namespace {

constexpr std::size_t most_variants = 5;
/// As for any question, a lower confidence makes the answer unsure.
constexpr double firm = 0.6;

/// One way to read the follow-up.
struct Variant {
  std::string question;
  std::string sql;
};

/// The result's cells as text, in an order of their own.
std::multiset<std::string> cells_of(const Rows& result) {
  std::multiset<std::string> rows;
  for (const auto& row : result.rows) {
    std::string text;
    for (const auto& cell : row) text += answer_text({.rows = {{cell}}}) + '\t';
    rows.insert(text);
  }
  return rows;
}

/// NULL, or what a share of no rows gives.
bool is_undefined(const Value& cell) {
  return is_null(cell) || std::isnan(to_number(cell).value_or(0));
}

class Resolver {
 public:
  Resolver(MethodContext& context, const Method& method, Thread& thread)
      : context_(context),
        method_(method),
        thread_(thread),
        glossary_(thread.glossary),
        last_(outline_of(thread.sql, context.profile, *context.catalog.database)) {
    for (const auto& word : words_of(thread.opening)) known_.insert(word.stem);
  }

  /// Nothing for a fresh question.
  std::optional<Answer> answer(const std::string& question) {
    grounding_ = ground_words(question);
    if (const auto named = name_period(*grounding_, last()); !named.empty())
      grounding_ = ground_words(named);
    Choices choices(0);
    const auto request = read_request(*grounding_, last(), known_, choices);
    if (request.link == Link::fresh) return std::nullopt;
    if (thread_.sql.empty() && thread_.question.empty()) {
      if (request.link == Link::question || request.names_rows || request.unused.any() ||
          (request.pronoun == Pronoun::none && request.linking.none()))
        return std::nullopt;
      throw Unresolved("There is no earlier question to follow");
    }
    if (glossary_.empty() && !thread_.question.empty())
      add_to_glossary(glossary_, *ground_words(thread_.question));
    if (request.pronoun != Pronoun::none && request.unused.any() && last_)
      if (auto open = answer_open(request)) return open;
    if (request.commands)
      throw Unresolved(fmt::format("It is not clear what \"{}\" asks for",
                                   grounding_->question.typed(extent(request.unused))));
    const bool only_narrows = request.link == Link::change && !request.tests.empty();
    if (!last_ || (thread_.narrated && only_narrows)) return ask_again(request);
    return answer_variants();
  }

 private:
  [[nodiscard]] Outline last() const { return last_.value_or(Outline{}); }

  [[nodiscard]] std::unique_ptr<Grounding> ground_words(const std::string& text) const {
    return ground(context_.profile, *context_.catalog.database, text);
  }

  static void introduce(Answer& answer, const std::string& question) {
    const auto* stop = question.ends_with('?') || question.ends_with('.') ? "" : ".";
    answer.reading = fmt::format("Follow-up: {}{}{}{}", question, stop,
                                 answer.reading.empty() ? "" : " ", answer.reading);
  }

  Answer move_on(Answer answer, const std::string& question) {
    thread_ = Thread(question, answer);
    introduce(answer, question);
    return answer;
  }

  Answer ask_again(const Request& request) {
    if (thread_.question.empty() || request.link == Link::question)
      throw Unresolved("The last answer has no query that could be changed in that way");
    const auto question = rephrase(*ground_words(thread_.question), *grounding_, request, last());
    return move_on(method_(context_, question), question);
  }

  /// "Summarise those", "what are they complaining about?"
  std::optional<Answer> answer_open(const Request& request) {
    Choices choices(0);
    Draft draft{*last_, context_.profile, glossary_, choices};
    point_at_result(draft, request.pronoun, thread_.result);
    const auto question =
        leave_out(grounding_->question, request.linking) + where_words(draft.outline, glossary_);
    if (words_of(question).size() > most_question_words) return std::nullopt;
    auto answer = answer_open_question(context_, question);
    if (!answer) return std::nullopt;
    for (const auto& test : draft.outline.tests)
      if (answer->status != Status::unanswerable && answer->sql.find(test) == std::string::npos &&
          !test.ends_with(" IS NOT NULL"))
        throw Unresolved("That cannot be kept to the rows where " + words_for(test, glossary_));
    return move_on(std::move(*answer), question);
  }

  /// The planner's query for a question, which is not run. Its doubts become the answer's.
  Outline plan(const std::string& question) {
    if (!plans_.contains(question)) {
      plans_[question] =
          plan_question(question, {context_.profile, *context_.catalog.database, context_.queries,
                                   context_.reader, context_.model, context_.control});
      if (context_.trace != nullptr)
        context_.trace->push_back({"plan", question, plans_[question].account});
    }
    const auto& planning = plans_[question];
    if (!planning.refusal.empty()) throw Unresolved(planning.refusal);
    const auto& best = planning.readings.front();
    confidence_ = std::min(confidence_, best.confidence);
    if (!planning.reservation.empty()) doubts_.insert(planning.reservation);
    if (!planning.note.empty()) notes_.insert(planning.note);
    const auto outline = outline_of(best.sql, context_.profile, *context_.catalog.database);
    if (!outline) throw Unresolved("Its query cannot be kept to the earlier rows");
    return *outline;
  }

  /// Has the planner, and through it the model, make tests of words that name no column or value.
  std::vector<std::string> plan_tests(const Request& request) {
    const auto& asked = grounding_->question;
    const auto left_out = asked.typed(extent(request.unused));
    const auto unclear = fmt::format("It is not clear what \"{}\" refers to", left_out);
    if (request.unused.count() == 1 &&
        grounding_->uses[extent(request.unused).begin].kind == "cue" && !asked.has("outcome") &&
        !asked.has("not"))
      throw Unresolved(unclear);
    auto phrase = extent(request.unused | request.test_words);
    const bool adjective = phrase.end == phrase.begin + 1;
    const auto start = phrase.begin;
    while (phrase.begin > 0 && phrase.begin + 2 > start && !request.linking[phrase.begin - 1] &&
           leads_up(phrase.begin - 1))
      --phrase.begin;
    // A noun helps the model to word a test of the text, but may also name a column.
    auto rows = grounding_->text != nullptr
                    ? replace_all(context_.profile.tables[last_->table].name, "_", " ")
                    : "rows";
    if (adjective && phrase.begin == start) rows += asked.capitalised(start) ? " for" : " are";
    const auto outline = plan(fmt::format("How many {} {}?", rows, asked.typed(phrase)));
    if (outline.tests.empty() || outline.items.size() > 1 || outline.figure() == nullptr)
      throw Unresolved(unclear);
    if (outline.tests.size() <= request.tests.size())
      doubts_.insert(fmt::format("This reading makes no use of \"{}\".", left_out));
    return outline.tests;
  }

  [[nodiscard]] bool leads_up(std::size_t word) const {
    const Cues cues(*grounding_);
    return cues.at(word, "auxiliary") || cues.at(word, "preposition") ||
           (grounding_->uses[word].kind == "light" && !cues.at(word, "show"));
  }

  void change_tests(Draft& draft, const Request& request) {
    const auto before = draft.outline.tests.size();
    if (request.drops_all) draft.outline.tests.clear();
    for (const auto& subject : request.dropped) drop_tests(draft, subject);
    if (!request.dropped.empty() && draft.outline.tests.size() == before && request.tests.empty() &&
        !request.changes_items() && !draft.outline.picks())
      throw Unresolved("The last answer has no such condition");
    if (!request.dropped.empty() && draft.outline.tests.size() == before && draft.outline.picks())
      draft.outline.ranking->last = 0;  // "All cities", after the top three.

    std::set<std::string> replaced;
    for (const auto& condition : grounding_->conditions)
      if ((condition.words & ~request.replaced).none()) replaced.merge(strings_in(condition.sql));
    std::vector<std::string> tests;
    for (const auto* test : request.tests) {
      tests.push_back(test->sql);
      if (test->doubtful)
        doubts_.insert(fmt::format("\"{}\" was taken to mean that {}.",
                                   grounding_->question.typed(extent(test->words)), test->reading));
      if (test->matches_nothing && test->kind == "period equal") absent_ = test->reading;
    }
    if (request.unused.any()) tests = plan_tests(request);
    draft.bare = request.test_words.any() && !Cues(*grounding_).find("preposition");
    const bool is_part = request.aggregate == "share";
    for (std::size_t i = 0; i < tests.size(); ++i) {
      const bool second = std::any_of(tests.begin(), tests.begin() + static_cast<std::ptrdiff_t>(i),
                                      [&](const std::string& other) {
                                        return same_subject(other, tests[i], context_.profile);
                                      });
      put_test(
          draft, tests[i],
          second || (is_part && request.pronoun != Pronoun::none) ? Manner::within : request.manner,
          replaced);
    }
  }

  Outline changed(Request request, Choices& choices) {
    Draft draft{*last_, context_.profile, glossary_, choices};
    auto& outline = draft.outline;
    add_to_glossary(glossary_, *grounding_);
    if (request.may_be_fresh && !outline.tests.empty() && choices.other()) outline.tests.clear();
    if (request.number != nullptr && request.sign.empty() && outline.picks() &&
        request.number->value >= 1 && request.number->value <= 100) {
      std::tie(request.first, request.last) = std::pair(1, static_cast<int>(request.number->value));
      request.number = nullptr;
    }
    if (points_at_result(request, choices)) point(draft, request);
    change_tests(draft, request);
    if (request.number != nullptr)
      put_number(draft, request.number->sql, request.sign, request.manner);
    if (request.manner == Manner::compare) {
      if (request.tests.size() != 1 || !is_equality(request.tests[0]->sql))
        throw Unresolved("It does not say what to compare with");
      compared_ = derive(*request.tests[0]->field, "", Kind::text, "", "{0}");
      compared_.sql = cut(request.tests[0]->sql, "=")[0];
      request.keys = {&compared_};
      request.manner = Manner::widen;
    }
    revise(draft, request, {thread_.figure, thread_.figure_name, true});
    return outline;
  }

  /// Whether the request goes on from what the last query found, rather than from the query.
  bool points_at_result(const Request& request, Choices& choices) const {
    const bool has_groups = last_->grouped();
    if (request.shows_rows || request.lists)
      return (has_groups || last_->figure() != nullptr) &&
             (request.shows_rows || request.names_rows || last_->outer.empty());
    if (request.sorts || (request.changes_order() && has_groups && request.named.empty()))
      return false;
    if (request.pronoun != Pronoun::none) {
      const bool adds_column = !has_groups && request.aggregate.empty() && request.keys.empty();
      return request.changes_items() && !adds_column;
    }
    if (!last_->picks()) return false;
    if (!has_groups) return !request.aggregate.empty() && request.last == 0 && choices.other();
    // "By month", after the leading city: the leading month, or that city's months.
    return !request.keys.empty() && request.last == 0 &&
           (request.splits || (request.linking.none() && choices.other()));
  }

  void point(Draft& draft, Request& request) {
    auto& outline = draft.outline;
    const bool shows = request.shows_rows || request.lists;
    point_at_result(draft,
                    shows && last_->picks() ? Pronoun::plural
                    : shows                 ? Pronoun::singular
                                            : request.pronoun,
                    thread_.result);
    // "How many of them?" counts the things that the last answer named.
    // After a whole breakdown, they are more likely its rows.
    const bool chose = last_->picks() || !last_->having.empty() || outline.distinct;
    const bool counts = request.aggregate == "count";
    const bool named_things =
        (outline.grouped() || outline.distinct) && counts && (chose || draft.choices.other());
    const auto call = outline.figure() != nullptr ? as_call(outline.figure()->sql) : std::nullopt;
    if (request.aggregate == "count" && !request.names_rows && request.measure == nullptr &&
        request.pronoun == Pronoun::plural && request.keys.empty()) {
      if (named_things) {
        const auto key = outline.grouped() ? outline.group : join(outline.labels(), ", ");
        outline.items = {{fmt::format(fmt::runtime(cut(key, ",").size() > 1 ? "count(DISTINCT ({}))"
                                                                            : "count(DISTINCT {})"),
                                      key),
                          "count", true}};
        outline = {.items = outline.items,
                   .from = outline.from,
                   .table = outline.table,
                   .tests = outline.tests};
      }
      if (named_things || (call && call->argument.starts_with("DISTINCT ")))
        request.aggregate.clear();
    } else if (outline.grouped() && request.keys.empty() && !shows &&
               request.aggregate != "share" &&
               (thread_.result.rows.size() == 1 || draft.choices.other())) {
      request.whole = true;
    }
  }

  /// A question of its own, kept to the rows that the pronoun or the last question picks.
  Outline asked_anew(const Request& request, Choices& choices) {
    Draft earlier{*last_, context_.profile, glossary_, choices};
    if (request.pronoun != Pronoun::none) point_at_result(earlier, request.pronoun, thread_.result);
    if (request.may_be_fresh && choices.other() != request.likely_fresh)
      earlier.outline.tests.clear();
    if (request.pronoun == Pronoun::singular && earlier.outline.tests.empty())
      throw Unresolved("The last answer names nothing that this could be about");
    builds_on_last_ = !earlier.outline.tests.empty() || request.pronoun != Pronoun::none;
    const auto question = leave_out(grounding_->question, request.linking) + "?";
    Draft draft{plan(question), context_.profile, glossary_, choices};
    add_to_glossary(glossary_, *grounding_);
    const auto own = std::exchange(draft.outline.tests, {});
    for (const auto& test : earlier.outline.tests) {
      const bool superseded =
          request.pronoun == Pronoun::none && std::ranges::any_of(own, [&](const auto& other) {
            return same_subject(other, test, context_.profile);
          });
      if (!superseded && !goes_without_saying(test, *last_)) draft.require(test);
    }
    if (draft.outline.table != last_->table && draft.outline.tests.empty() &&
        request.pronoun != Pronoun::none)
      doubts_.insert("The last answer was about another table.");
    for (const auto& test : own) draft.require(test);
    return draft.outline;
  }

  Variant variant(Choices& choices, Outline& outline) {
    const auto request = read_request(*grounding_, *last_, known_, choices);
    outline =
        request.link == Link::question ? asked_anew(request, choices) : changed(request, choices);
    const auto sql = to_sql(outline, context_.profile);
    if (sql == to_sql(*last_, context_.profile) && request.tests.empty() && !request.lists &&
        !request.shows_rows)
      throw Unresolved("It does not seem to change the last question");
    return {question_for(outline, glossary_), sql};
  }

  /// The other readings, unless they give the same rows. None of them reads text.
  std::vector<Alternative> rivals(std::size_t variants, const Answer& answer) {
    std::vector<Alternative> found;
    std::set<std::string> tried = {answer.sql};
    for (std::size_t index = 1; index < std::min(variants, most_variants); ++index) {
      try {
        Choices choices(index);
        Outline outline;
        const auto [question, sql] = variant(choices, outline);
        if (!tried.insert(sql).second) continue;
        Rows result;
        if (!reads_text(sql))
          result = context_.queries.run(sql, context_.reader, {.evidence = false}, context_.control)
                       .result;
        if (result.columns.empty() || cells_of(result) != cells_of(answer.result))
          found.push_back({question, sql, std::move(result)});
      } catch (const Unresolved&) {
        continue;
      } catch (const SqlError&) {
        continue;
      }
    }
    return found;
  }

  Answer run(const std::string& sql) {
    try {
      auto outcome = context_.queries.run(sql, context_.reader, {}, context_.control);
      const double certainty = mean_certainty(outcome.certainties);
      auto answer = answer_from(sql, std::move(outcome));
      answer.confidence = confidence_ * certainty;
      if (answer.confidence < firm) answer.status = Status::unsure;
      return answer;
    } catch (const SqlError& error) {
      throw Unresolved(
          fmt::format("The changed query does not run ({})", abbreviate(error.what(), 160)));
    }
  }

  Answer answer_variants() {
    Choices choices(0);
    Outline outline;
    const auto [question, sql] = variant(choices, outline);
    if (thread_.unsure && builds_on_last_)
      doubts_.insert("This builds on an answer that was a best guess.");
    if (thread_.stuck) notes_.insert("This leaves out the follow-up that could not be resolved.");
    auto answer = run(sql);
    answer.notices.insert(answer.notices.end(), notes_.begin(), notes_.end());
    for (const auto& text : doubts_) doubt(answer, text);
    const bool empty = std::ranges::all_of(
        answer.result.rows, [](const auto& row) { return std::ranges::all_of(row, is_undefined); });
    const auto absent = absent_;
    answer.alternatives = rivals(choices.variants(), answer);
    if (!answer.alternatives.empty()) {
      doubt(answer, "The follow-up can be read in more than one way.");
      answer.confidence = 1.0 / static_cast<double>(answer.alternatives.size() + 1);
      for (auto& other : answer.alternatives) other.confidence = answer.confidence;
    }

    Thread next(question, answer);
    const auto* figure = outline.figure() != nullptr ? outline.figure() : last_->figure();
    const bool measures = figure != nullptr && !Outline{.items = {*figure}}.measure().empty();
    const auto* earlier = !last_->measure().empty() ? last_->figure() : nullptr;
    const auto* kept = measures ? figure : earlier;
    next.figure = kept != nullptr ? kept->sql : thread_.figure;
    next.figure_name = kept != nullptr ? kept->alias : thread_.figure_name;
    next.opening = thread_.opening;
    std::ranges::copy_if(
        glossary_, std::inserter(next.glossary, next.glossary.end()),
        [&](const auto& entry) { return next.sql.find(entry.first) != std::string::npos; });
    thread_ = std::move(next);

    if (!absent.empty() || (empty && answer.alternatives.empty())) {
      answer = unanswerable(absent.empty() ? "The table has nothing like that" +
                                                 where_words(outline, glossary_) + "."
                                           : "There is no row where " + absent + ".");
      answer.sql = sql;
    }
    introduce(answer, question);
    return answer;
  }

  MethodContext& context_;
  const Method& method_;
  Thread& thread_;
  Glossary glossary_;
  std::optional<Outline> last_;
  std::set<std::string> known_;
  std::unique_ptr<Grounding> grounding_;
  std::map<std::string, Planning> plans_;
  Field compared_;
  bool builds_on_last_ = true;
  double confidence_ = 1;
  std::set<std::string> doubts_;
  std::set<std::string> notes_;
  std::string absent_;  ///< A period that the follow-up names and no row has.
};

}  // namespace
}  // namespace follow_up

Thread::Thread(std::string asked, const Answer& answer)
    : question(std::move(asked)),
      sql(answer.sql),
      unsure(answer.status == Status::unsure),
      narrated(!answer.text.empty() && answer.text != answer_text(answer.result)),
      opening(question) {
  constexpr std::ptrdiff_t most_rows_kept = 100;
  const auto& rows = answer.result.rows;
  result.rows.assign(rows.begin(), rows.begin() + std::min(std::ssize(rows), most_rows_kept));
}

Answer answer_in_thread(MethodContext& context, const std::string& question, const Method& method,
                        Thread& thread) {
  try {
    if (auto answer = follow_up::Resolver(context, method, thread).answer(question))
      return std::move(*answer);
  } catch (const follow_up::Unresolved& unresolved) {
    thread.stuck = true;
    const std::string why = unresolved.what();
    const bool whole_sentence = why.ends_with('.') || why.ends_with('?');
    auto answer = unanswerable(whole_sentence ? why : why + "; ask the whole question instead.");
    answer.reading = "Follow-up that could not be resolved";
    return answer;
  }
  auto answer = method(context, question);
  thread = Thread(question, answer);
  return answer;
}

}  // namespace rowsight

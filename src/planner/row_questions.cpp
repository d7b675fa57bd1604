#include "planner/row_questions.h"

#include <fmt/format.h>

#include <algorithm>

#include "planner/text_steps.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// How many of the content words of `text` are not in `other`.
std::ptrdiff_t words_missing(std::string_view text, std::string_view other) {
  const auto others = words_of(other);
  return std::ranges::count_if(words_of(text), [&](const Word& word) {
    return !is_function_word(word) &&
           std::ranges::none_of(others, [&](const Word& o) { return likeness(word, o) > 0; });
  });
}

/// Whether a rewording has the same names as the original.
bool keeps_names(const std::string& original, const std::string& reworded) {
  const auto all_in = [](const std::string& text, const std::string& other) {
    const Question question(text);
    return std::ranges::all_of(question.names(), [&](Phrase name) {
      return words_missing(question.typed({name.end - 1, name.end}), other) == 0;
    });
  };
  return all_in(original, reworded) && all_in(reworded, original);
}

/// An SQL expression over a row's text, and the same in words.
struct Step {
  std::string sql;
  std::string reading;
};

class Wording {
 public:
  Wording(Grounding& grounding, Plan& plan, Advisor& advisor)
      : grounding_(grounding),
        question_(grounding.question),
        text_(*grounding.text),
        plan_(plan),
        advisor_(advisor) {
    for (const auto* condition : plan.conditions())
      if (condition->kind != "text") settle(condition->words);
  }

  void run() {
    const bool takes_fact = std::ranges::any_of(plan_.fields(), &Field::read);
    const bool looks_up = takes_fact && plan_.shape == Shape::list;
    const bool narrowed = narrow_to_names(takes_fact, looks_up);
    // The names find the row, and a row that does not answer gives no fact.
    if (narrowed && looks_up)
      std::erase_if(plan_.where, [](const Condition* test) { return test->kind == "text"; });
    const auto conditions = plan_.conditions();
    for (auto& condition : grounding_.conditions)
      if (condition.kind == "text" && std::ranges::count(conditions, &condition) > 0) {
        auto step = test(gist_of(condition));
        std::tie(condition.sql, condition.reading) = std::tie(step.sql, step.reading);
      }
    for (auto& field : grounding_.made_fields)
      if (field.read() && (&field == plan_.target || &field == plan_.measure)) {
        auto step = fact(field);
        std::tie(field.sql, field.label) = std::tie(step.sql, step.reading);
      }
  }

 private:
  /// Whether a word for the rows or for a column comes straight after the phrase.
  [[nodiscard]] bool precedes_noun(Phrase phrase) const {
    if (phrase.end >= question_.words.size() || !question_.gap_before(phrase.end).empty())
      return false;
    const auto kind = grounding_.uses[phrase.end].kind;
    return kind == "topic" || kind == "field";
  }

  /// Takes the words out of the question, with the little words that led up to them.
  void settle(const WordSet& words) {
    settled_ |= words;
    auto phrase = extent(words);
    // "University of Cork" goes whole when its last word is a value.
    while (phrase.begin > 2 && question_.capitalised(phrase.begin) &&
           question_.words[phrase.begin - 1].text == "of" &&
           question_.capitalised(phrase.begin - 2))
      phrase.begin -= 2;
    for (auto word = phrase.begin; word < phrase.end; ++word)
      if (is_function_word(question_.words[word]) || question_.capitalised(word))
        settled_.set(word);
    const auto only = [&](std::size_t word) {
      const auto* cue = question_.cue_at(word);
      return cue != nullptr && cue->is("only");
    };
    // Before a noun, as in "the only Monday game", they are an adjective and the rest stays.
    const bool adjective = precedes_noun(phrase);
    for (auto word = phrase.begin; word > 2 && !question_.head[word - 1]; --word) {
      const auto kind = grounding_.uses[word - 1].kind;
      if (!only(word - 1) && (adjective || (kind != "function" && kind != "light"))) break;
      // These belong to the verb before them.
      if (question_.words[word - 1].text == "out" || question_.words[word - 1].text == "up") break;
      settled_.set(word - 1);
    }
  }

  /// The question without the words that are settled or `also`.
  [[nodiscard]] std::string rest(const WordSet& also = {}) const {
    std::string text;
    std::size_t from = 0;
    for (std::size_t word = 0; word < question_.words.size(); ++word) {
      if (!settled_[word] && !also[word]) continue;
      if (word == 0 || !(settled_ | also)[word - 1])
        text += question_.text.substr(from, question_.words[word].begin - from);
      from = question_.words[word].end;
    }
    text = replace_all(text + question_.text.substr(from), "  ", " ");
    return std::string(trim(replace_all(replace_all(text, " ?", "?"), " ,", ",")));
  }

  /// The stretch of the question that is left for the test of the text.
  [[nodiscard]] std::string gist_of(const Condition& test) const {
    auto words = test.words & ~settled_;
    for (const auto* field : {plan_.target, plan_.measure})
      if (field != nullptr) words &= ~grounding_.mention(*field).words;
    if (plan_.aggregate == Aggregate::count && (words & ~question_.head).any())
      words &= ~question_.head;
    return question_.typed(extent(words.any() ? words : test.words));
  }

  /// Adds a test that the text mentions one of the question's names. A place may go by the names
  /// of its parts, so it only serves to find a single fact.
  bool narrow_to_names(bool takes_fact, bool looks_up) {
    if (question_.has("not") || !plan_.focus.empty()) return false;
    std::vector<std::string> tests;
    std::vector<std::string> names;
    WordSet words;
    for (const auto name : question_.names()) {
      const auto last = name.end - 1;
      if (settled_[last] || question_.head[last] || grounding_.uses[last].kind == "field" ||
          grounding_.uses[last].kind == "number" || grounding_.uses[last].kind == "cue")
        continue;
      const auto lead = name.begin - (question_.words[name.begin - 1].text == "the" ? 1 : 0);
      const auto before = lead > 0 ? question_.words[lead - 1].text : "";
      const bool place = before == "in" || before == "at" || before == "from" || before == "to" ||
                         before == "near" || before == "across";
      // Before a noun it describes, as in "Italian food", and the text need not spell that out.
      const bool describes = precedes_noun(name);
      const bool acts =
          question_.cue_at(name.end) != nullptr && question_.cue_at(name.end)->is("outcome");
      const bool person = name.end - name.begin > 1;
      if (!grounding_.uses[last].in_text || describes ||
          !(looks_up || (!place && (takes_fact || person || (acts && lead < name.begin)))))
        return false;
      names.push_back('"' + question_.typed({last, name.end}) + '"');
      tests.push_back(fmt::format("mentions({}, {})", text_.sql,
                                  sql_string(question_.typed({last, name.end}))));
      words |= name.words();
    }
    if (tests.empty()) return false;
    const auto& mention = grounding_.conditions.emplace_back(
        Condition{.kind = "mention",
                  .field = &text_,
                  .sql = tests.size() == 1 ? tests[0] : "(" + join(tests, " OR ") + ")",
                  .reading = fmt::format("{} mentions {}", text_.label, join(names, " or ")),
                  .words = words});
    plan_.where.insert(std::ranges::find(plan_.where, "text", &Condition::kind), &mention);
    return true;
  }

  /// The model's question for one text, or `fallback` if it writes none or changes a name.
  std::string reworded(std::string_view prompt, const std::string& question,
                       const std::string& fallback) {
    auto reply = advisor_.reword(prompt, question).text;
    return reply.ends_with('?') && keeps_names(question, reply) ? reply : fallback;
  }

  [[nodiscard]] Step number(const std::string& question) const {
    return {text_call("ai_number", text_, question),
            fmt::format("what {} says to \"{}\"", text_.label, question)};
  }

  /// A small model adds and subtracts at chance, so it is asked for the two numbers.
  std::optional<Step> arithmetic(const std::string& question, bool adds) {
    const auto parts = split(advisor_.reword("plan/row_two_amounts", question).text, " | ");
    if (parts.size() != 2 || parts[0] == parts[1] || !parts[0].ends_with('?') ||
        !parts[1].ends_with('?'))
      return std::nullopt;
    const auto [first, second] = std::pair(number(parts[0]), number(parts[1]));
    if (adds)
      return Step{fmt::format("({} + {})", first.sql, second.sql),
                  fmt::format("{} plus {}", first.reading, second.reading)};
    return Step{fmt::format("abs({} - {})", first.sql, second.sql),
                fmt::format("the gap between {} and {}", first.reading, second.reading)};
  }

  [[nodiscard]] bool asks_for_difference() const {
    const auto& words = question_.words;
    const bool by_how = std::ranges::adjacent_find(words, [](const Word& a, const Word& b) {
                          return a.text == "by" && b.text == "how";
                        }) != words.end();
    return by_how || std::ranges::any_of(question_.cues, [&](const Cue& cue) {
             return cue.is("difference") && !settled_[cue.begin] &&
                    (cue.text.starts_with("how ") || cue.text == "margin" || cue.text == "gap" ||
                     cue.text == "difference");
           });
  }

  /// "How many did both sides send in all?"
  [[nodiscard]] bool asks_for_sum_of_two() const {
    const auto text = " " + fold(rest());
    const auto says = [&](const char* words) { return text.find(words) != std::string::npos; };
    const bool two =
        says(" both ") || says(" the two ") || (plan_.shape == Shape::list && says(" and "));
    const bool adds = std::ranges::any_of(question_.cues, [](const Cue& cue) {
      return cue.is("sum") && !cue.text.starts_with("how");
    });
    return two && adds;
  }

  Step fact(const Field& field) {
    const auto whole = rest();
    const bool ranks_a_fact =
        &field == plan_.measure && plan_.target != nullptr && plan_.target->read();
    if (field.kind == Kind::number && (asks_for_difference() || asks_for_sum_of_two()))
      if (auto step = arithmetic(whole, !asks_for_difference())) return *step;
    // A question about one row already is the question for its text.
    const auto question =
        plan_.shape == Shape::list
            ? whole
            : reworded(ranks_a_fact ? "plan/row_amount" : "plan/row_fact", whole, whole);
    auto step = number(question);
    if (field.kind != Kind::number) step.sql = text_call("ai_extract", text_, question);
    return step;
  }

  /// The words before the test itself, where they ask for a column's figure.
  [[nodiscard]] WordSet opening() const {
    if (plan_.measure == nullptr || plan_.shape != Shape::total) return {};
    const auto named = grounding_.mention(*plan_.measure).words & question_.head;
    if (named.none()) return {};
    auto end = extent(named).end;
    if (end < question_.words.size() && is_function_word(question_.words[end])) ++end;
    return Phrase{0, end}.words();
  }

  /// For "more than 6 guests", reads the number and compares it in SQL.
  std::optional<Step> comparison() {
    for (const auto& literal : grounding_.literals) {
      const auto signs = comparators(question_, literal);
      if (literal.unit != Unit::number || literal.ordinal || settled_[literal.begin] ||
          signs.size() != 2 || question_.has("not") || question_.has("or") ||
          std::ranges::count(grounding_.literals, Unit::year, &Literal::unit) > 0)
        continue;
      const auto& sign = signs[1];
      const auto start = std::min(literal.begin, sign.cue->begin);
      const bool margin = start > 0 && question_.words[start - 1].text == "by";
      const auto question = margin ? "" : reworded("plan/row_quantity", rest(), "");
      auto amount = margin ? arithmetic(rest(), false) : std::optional(number(question));
      if (!amount || (!margin && question.empty())) continue;
      Step step{fmt::format("{} {} {}", amount->sql, sign.sign, literal.sql),
                fmt::format("{} {} {}", amount->reading, sign.reading, literal.sql)};
      if (!margin || Question(rest()).names().empty()) return step;
      // The margin does not say whose it was.
      const auto whose = verdict(rest(Phrase{start - 1, question_.words.size()}.words()), "");
      return Step{whose.sql + " AND " + step.sql, whose.reading + " and " + step.reading};
    }
    return std::nullopt;
  }

  Step test(const std::string& gist) {
    if (auto step = comparison()) return *step;
    const auto skipped = opening();
    return verdict((skipped.any() ? "Find " : "") + rest(skipped), gist);
  }

  Step verdict(const std::string& question, const std::string& gist) {
    const auto [test, wanted] = yes_or_no(question, gist.empty() ? question : gist);
    return {(wanted ? "" : "NOT ") + text_call("ai_filter", text_, test),
            fmt::format("{} says {} to \"{}\"", text_.label, wanted ? "yes" : "no", test)};
  }

  /// The yes/no question for each row, and the verdict that a row needs.
  std::pair<std::string, bool> yes_or_no(const std::string& question, const std::string& gist) {
    const auto test = reworded("plan/row_test", question, "");
    const auto has_or = [](const std::string& text) { return text.find(" or ") != text.npos; };
    // Other words may stand in for those of the question, but none may simply vanish.
    const bool loses_words = words_missing(gist.substr(gist.rfind(' ') + 1), test) > 0 &&
                             words_missing(test, question) == 0;
    if (test.empty() || loses_words || (has_or(gist) && !has_or(test)))
      return {fmt::format("Does this text describe \"{}\"?", gist), true};
    const auto negation = test.find(" not ");
    if (negation == std::string::npos) return {test, true};
    // A rewording that keeps half of the denied words may just have dropped the "not".
    const auto denied = test.substr(negation + 5);
    const auto positive = reworded("plan/row_positive", test, "");
    if (!positive.empty() && positive.find(" not ") == std::string::npos &&
        2 * words_missing(denied, positive) > words_missing(denied, ""))
      return {positive, true};
    return {test.substr(0, negation + 1) + denied, false};
  }

  Grounding& grounding_;
  const Question& question_;
  const Field& text_;
  Plan& plan_;
  Advisor& advisor_;
  WordSet settled_;  ///< The words that the plan's tests of columns account for.
};

}  // namespace

void word_text_steps(Grounding& grounding, Plan& plan, Advisor& advisor) {
  Wording(grounding, plan, advisor).run();
}

}  // namespace rowsight

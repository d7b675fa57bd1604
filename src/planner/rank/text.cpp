// What the free text's use of the question's words says for and against a plan.

#include <algorithm>
#include <span>

#include "planner/rank/plan_scorer.h"
#include "planner/text_steps.h"

namespace rowsight {
namespace {

bool reads_number(const Field* field) {
  return field != nullptr && field->read() && field->kind == Kind::number;
}

/// Whether a word of `head` is a column's name, and whether that column has anything to tell.
std::string_view head_column(const Grounding& grounding) {
  std::string_view found = "none";
  const auto& head = grounding.question.head;
  for (const auto& field : grounding.profile.fields) {
    const auto& mention = grounding.mention(field);
    if (!field.plain() || (mention.words & ~mention.guessed & head).none()) continue;
    if (field.column->distinct > 1) return mention.names_noun ? "named" : "half named";
    found = "constant";
  }
  return found;
}

}  // namespace

void PlanScorer::score_condition_beside_text(const Condition& condition) {
  if (grounding_.text == nullptr || condition.kind == "text") return;
  const auto* plan = plan_.reads_text() ? "reading" : "columns";
  const bool exact = condition.kind == "value" || condition.kind.starts_with("period");
  card_.add({"beside text", plan, condition.kind});
  if (condition.field->column->distinct == 1) card_.add({"beside text tests a constant"});
  auto own = condition.words & ~grounding_.mention(*condition.field).words;
  if (own.none()) own = condition.words;
  const auto phrase = extent(own);
  if (!grounding_.uses[phrase.begin].in_text || condition.kind.starts_with("period")) return;
  if (!question_.capitalised(phrase.begin)) {
    card_.add({"test of a text word", exact ? "exact" : "loose", plan});
    return;
  }
  // In "the games that Leeds won" the name acts, rather than places the row.
  const auto* next = question_.cue_at(phrase.end);
  const auto before = lead_in(phrase.begin);
  const bool placed = before == "in" || before == "at" || before == "to" || before == "from";
  if (!placed && next != nullptr && next->is("outcome")) card_.add({"test of one who acts"});
}

void PlanScorer::score_text_use() {
  if (grounding_.text == nullptr) return;
  const bool reads = plan_.reads_text();
  const bool number = reads_number(plan_.target) || reads_number(plan_.measure);
  const auto* use = number ? "number" : (reads ? "text" : "columns");
  const auto& words = question_.words;
  bool counted_head = false;
  bool counted_after_cue = false;
  bool name = false;
  std::size_t unread = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto& word = grounding_.uses[at];
    if (!word.in_text || coverage_[at] >= 0.5 || word.kind == "cue") continue;
    ++unread;
    name = name || question_.capitalised(at);
    const bool of_these = at > 1 && words[at - 2].text == "of";
    counted_head = counted_head || (word.counted && question_.head[at] && !of_these);
    for (const std::string_view cue : {"max", "min", "mean", "sum"})
      counted_after_cue =
          counted_after_cue || (word.counted && question_.cue_before(at, cue, 3) != nullptr);
  }
  if (counted_head) card_.add({"counted head", question_.asks, use});
  if (counted_after_cue) card_.add({"counted after cue", use});
  if (!reads) {
    if (name) card_.add({"name in text unread"});
    // "Angry letters" are only some of the letters.
    for (std::size_t at = 0; at + 1 < words.size(); ++at)
      if (grounding_.uses[at].kind == "other" && coverage_[at] < 0.5 &&
          grounding_.uses[at + 1].kind == "topic")
        card_.add({"kind of row unread"});
    card_.add({"words in text unread", std::to_string(std::min<std::size_t>(unread, 3))});
    card_.add({"each word in text unread"}, static_cast<double>(unread) / 4);
    // "Which foreign port" is not the column "port".
    if (plan_.target != nullptr && question_.head.count() > 1) {
      const auto first = extent(question_.head).begin;
      if (coverage_[first] < 0.5 && grounding_.uses[first].kind == "other")
        card_.add({"kind of target unread"});
    }
    if (plan_.aggregate == Aggregate::count && question_.head.any() &&
        grounding_.uses[extent(question_.head).end - 1].counted)
      card_.add({"counts rows for what the text counts", question_.has("sum") ? "total" : ""});
  }
  if (plan_.target != nullptr && plan_.target->plain() && plan_.target->column->distinct == 1)
    card_.add({"target is constant"});
  if (!reads) return;
  const auto* gives = reads_number(plan_.target) ? "number"
                      : plan_.target != nullptr  ? "names"
                                                 : "figure";
  if (question_.asks == "which" && question_.head.any()) {
    // "Which cook" asks for a name, and "what is the most loaves" for a figure.
    const auto head = extent(question_.head);
    const auto& before = words[head.begin - 1].text;
    const bool direct = before == "which" || before == "what";
    card_.add({"which while reading", direct ? "direct" : "later",
               grounding_.uses[head.end - 1].counted ? "counted" : "", gives});
    for (const auto& cue : question_.cues)
      if (cue.begin < head.end && cue.begin + 3 >= head.begin)
        card_.add({"which while reading", cue.classes.front(), gives});
  }
  if (std::ranges::count(plan_.where, "text", &Condition::kind) > 0) {
    std::size_t open = 0;
    for (std::size_t at = 0; at < words.size(); ++at)
      if (is_open(grounding_, at) && coverage_[at] < 0.5 && !question_.head[at]) ++open;
    card_.add({"words for the test", std::to_string(std::min<std::size_t>(open, 3))});
  }
  if (reads_number(plan_.target) && question_.asks == "many" && question_.head.any() &&
      words[extent(question_.head).begin - 1].text != "many")
    card_.add({"reads a number for rows"});
  if (plan_.target != nullptr && plan_.target->read())
    card_.add({"read though a column", head_column(grounding_)});
  for (const auto* field : {plan_.target, plan_.measure})
    if (field != nullptr && !field->read() && (grounding_.mention(*field).words & ~taken_).none())
      card_.add({"unnamed while reading", field == plan_.target ? "target" : "measure",
                 question_.asks == "much" ? "much" : ""});
  if (question_.asks == "many" && plan_.aggregate == Aggregate::count) score_count_by_reading();
}

void PlanScorer::score_count_by_reading() {
  const auto& words = question_.words;
  const auto names_rows = [&](std::size_t word) {
    return grounding_.uses[word].kind == "topic" || grounding_.uses[word].kind == "field";
  };
  const auto head = question_.head.any() ? extent(question_.head) : Phrase{};
  const bool of_these = question_.head.none() || words[head.begin - 1].text == "the" ||
                        words[head.begin - 1].text == "these";
  card_.add({"counts by reading", of_these || names_rows(head.end - 1) ? "rows" : "something"});
  if (std::ranges::any_of(question_.cues,
                          [](const Cue& cue) { return cue.is("count") && cue.is("difference"); }) &&
      plan_.shape == Shape::total)
    card_.add({"counts for a difference"});
  if (of_these) return;
  // "How many guests came to the party in Riga?" is about one row, unless guests are the rows.
  const auto is_the = [](const Word& word) { return word.text == "the"; };
  for (std::size_t at = 1; at < words.size(); ++at)
    if (names_rows(at) && !words[at].text.ends_with("s") &&
        grounding_.uses[head.end - 1].kind != "field" &&
        !grounding_.table_words[plan_.table][head.end - 1] &&
        words[at].stem != words[head.end - 1].stem &&
        std::ranges::any_of(std::span(words).first(at).last(std::min<std::size_t>(at, 3)),
                            is_the)) {
      card_.add({"counts within one row"});
      return;
    }
}

}  // namespace rowsight

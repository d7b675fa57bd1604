// Tests made of other tests: "A or B", "not A", "more than A", "the row after A".

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_conditions = 1500;

bool names_a_value(const Condition& condition) {
  return !condition.pins.empty() || condition.kind == "part" || condition.kind == "code";
}

/// The words that are the value itself, without its column's name.
WordSet value_words(const Grounding& grounding, const Condition& condition) {
  const auto bare = condition.words & ~grounding.mention(*condition.field).words;
  return bare.any() ? bare : condition.words;
}

Condition merged(const Condition& a, const Condition& b, std::string kind) {
  Condition both{.kind = std::move(kind),
                 .field = a.field,
                 .sql = fmt::format("({} OR {})", a.sql, b.sql),
                 .reading = fmt::format("either {} or {}", a.reading, b.reading),
                 .words = a.words | b.words,
                 .strength = std::min(a.strength, b.strength),
                 .other_field = b.field,
                 .doubtful = a.doubtful || b.doubtful,
                 .features = a.features};
  if (a.sql.starts_with(a.pins + " = ") && b.sql.starts_with(a.pins + " = ")) {
    const auto skip = a.pins.size() + 3;
    both.sql = fmt::format("{} IN ({}, {})", a.pins, a.sql.substr(skip), b.sql.substr(skip));
  }
  if (const auto shared = a.field->label + " is ";
      a.reading.starts_with(shared) && b.reading.starts_with(shared))
    both.reading = a.reading + " or " + b.reading.substr(shared.size());
  return both;
}

void add_either(Grounding& grounding, const Condition& a, const Condition& b) {
  const auto& question = grounding.question;
  const auto a_words = value_words(grounding, a);
  const auto b_words = value_words(grounding, b);
  const bool same_field = a.field == b.field && (a.pins == b.pins || a.field->kind == Kind::text);
  if (a_words == b_words && a.field->table == b.field->table && a.field->column < b.field->column &&
      a.kind == b.kind && a.kind != "flag" && a.field->kind == Kind::text &&
      are_twins(grounding, *a.field, *b.field)) {
    auto either = merged(a, b, "either side");
    either.note({"either side"});
    grounding.conditions.push_back(std::move(either));
    return;
  }
  const auto first = extent(a_words);
  const auto second = extent(b_words);
  if (first.end > second.begin || a.sql == b.sql ||
      (a.kind == "part" && !a.telling && b.kind == "part" && !b.telling && a.rows > 1))
    return;
  std::string link =
      second.begin == first.end ? std::string(question.gap_before(second.begin)) : "apart";
  WordSet link_words;
  for (auto at = first.end; at < second.begin; ++at) {
    const auto& word = question.words[at].text;
    if (word == "or" || word == "and" || word == "than" || word == "vs" || word == "versus" ||
        word == "to") {
      link = word;
      link_words = WordSet().set(at);
    }
  }
  if (!same_field && (link != "or" || second.begin > first.end + 2)) return;
  auto either = merged(a, b, same_field ? "choice" : "either");
  either.features.insert(either.features.end(), b.features.begin(), b.features.end());
  either.words |= link_words;
  either.note({either.kind, link});
  if (same_field) {
    either.pins = a.pins;
    either.choices = a.choices.empty() ? std::vector{&a} : a.choices;
    either.choices.push_back(&b);
  }
  grounding.conditions.push_back(std::move(either));
}

/// "Below 10 or above 30".
void add_either_bound(Grounding& grounding) {
  auto& conditions = grounding.conditions;
  const auto count = conditions.size();
  for (std::size_t i = 0; i < count && grounding.question.has("or"); ++i)
    for (std::size_t j = 0; j < count; ++j) {
      const auto& [a, b] = std::tie(conditions[i], conditions[j]);
      if (!a.kind.ends_with("compare") || b.kind != a.kind || a.field != b.field) continue;
      const auto link = extent(value_words(grounding, a)).end;
      if (link + 1 != extent(value_words(grounding, b)).begin ||
          grounding.question.words[link].text != "or")
        continue;
      auto either = merged(a, b, "either bound");
      either.words.set(link);
      conditions.push_back(std::move(either));
    }
}

void add_negation(Grounding& grounding, const Condition& condition) {
  const auto start = extent(value_words(grounding, condition)).begin;
  const auto* cue = grounding.question.cue_before(start, "not", 5);
  if (cue == nullptr || (cue->words() & condition.words).any()) return;
  auto negated = condition;
  negated.words |= cue->words();
  negated.sql = condition.field->kind == Kind::truth && condition.kind == "flag"
                    ? "NOT " + condition.sql
                    : "NOT (" + condition.sql + ")";
  const auto verb = condition.field->label.size() + 4;
  negated.reading =
      condition.reading.starts_with(condition.field->label + " is ")
          ? condition.reading.substr(0, verb) + "not " + condition.reading.substr(verb)
          : "it is not so that " + condition.reading;
  if (!condition.pins.empty() && condition.sql.starts_with(condition.pins + " = "))
    negated.sql = condition.pins + " <> " + condition.sql.substr(condition.pins.size() + 3);
  // A blank status is not "open" either. A blank answer to a yes/no question is no "no", though.
  if (condition.field->kind == Kind::text && condition.field->column->missing > 0 &&
      !condition.field->flag() && names_a_value(condition)) {
    negated.sql = "(" + condition.sql + ") IS NOT TRUE";
    negated.reading += " (or is blank)";
  }
  negated.pins.clear();
  negated.choices.clear();
  negated.kind = "not " + condition.kind;
  negated.note({"not", cue->text});
  negated.note({"not distance", std::to_string(std::min<std::size_t>(start - cue->end, 3))});
  grounding.conditions.push_back(std::move(negated));
}

/// Tests that measure rows against the row that `anchor` picks.
void add_relative(Grounding& grounding, const Condition& anchor, const Cue& cue) {
  const auto table = sql_name(grounding.profile.tables[anchor.field->table].name);
  const auto add = [&](const std::string& kind, const Field* by, std::string_view sign,
                       std::string sql, const std::string& reading) {
    Condition condition{.kind = kind,
                        .field = by != nullptr ? by : anchor.field,
                        .sql = std::move(sql),
                        .reading = fmt::format("{} the row where {}", reading, anchor.reading),
                        .words = anchor.words | cue.words(),
                        .strength = anchor.strength,
                        .other_field = anchor.field,
                        .uses_row_order = by == nullptr,
                        .doubtful = anchor.doubtful,
                        .features = anchor.features};
    condition.note({"relative", kind});
    if (anchor.rows > 1) condition.note({"relative to many rows", anchor.rows > 5 ? "very" : ""});
    condition.note({"relative said", kind, cue.text, sign});
    if (by != nullptr) {
      const auto& mention = grounding.mention(*by);
      const auto named = mention.words & ~anchor.words;
      condition.words |= named & Phrase{cue.begin - std::min<std::size_t>(cue.begin, 2),
                                        std::max(cue.end, extent(anchor.words).begin)}
                                     .words();
      condition.note({"relative by", kind,
                      (condition.words & named).any() ? "near" : (named.any() ? "far" : "unnamed"),
                      by->amount() ? "amount" : "other"});
      if (named.any()) condition.note({"relative share"}, mention.share);
    }
    grounding.conditions.push_back(std::move(condition));
  };
  const auto of_anchor = [&](std::string_view pick, const std::string& sql,
                             std::string_view schema = "") {
    return fmt::format("(SELECT {}({}) FROM {}{} WHERE {})", pick, sql, schema, table, anchor.sql);
  };
  if (cue.is("next") || cue.is("previous")) {
    const auto last = of_anchor("max", "_row", "numbered.");
    const auto first = of_anchor("min", "_row", "numbered.");
    add("neighbour", nullptr, ">", "_row = " + last + " + 1", "the row comes right after");
    add("neighbour", nullptr, "<", "_row = " + first + " - 1", "the row comes right before");
    add("position", nullptr, ">", "_row > " + last, "the row comes after");
    add("position", nullptr, "<", "_row < " + first, "the row comes before");
  }
  if (cue.begin > extent(anchor.words).begin && !cue.is("same")) return;
  for (const auto& by : grounding.profile.fields) {
    const bool named = (grounding.mention(by).words & ~anchor.words).any();
    const bool temporal =
        (by.kind == Kind::date || by.year) && (cue.is("next") || cue.is("previous"));
    if (by.table != anchor.field->table || by.column == anchor.field->column ||
        (!named && !temporal))
      continue;
    if (cue.is("same") && by.plain())
      add("same", &by, "=",
          fmt::format("{0} IN (SELECT {0} FROM {1} WHERE {2}) AND NOT ({2})", by.sql, table,
                      anchor.sql),
          "another row has the same " + by.label + " as");
    if (!by.ordered() || !(cue.is("greater") || cue.is("less") || temporal)) continue;
    add("beyond", &by, ">", by.sql + " > " + of_anchor("max", by.sql),
        by.label + " is greater than in");
    add("beyond", &by, "<", by.sql + " < " + of_anchor("min", by.sql),
        by.label + " is less than in");
  }
}

}  // namespace

void add_combined_conditions(Grounding& grounding) {
  auto& conditions = grounding.conditions;
  const auto room = [&] { return conditions.size() < most_conditions; };
  std::vector<const Condition*> values;
  for (const auto& condition : conditions)
    if (names_a_value(condition) && !condition.matches_nothing) values.push_back(&condition);
  add_either_bound(grounding);
  const auto simple = conditions.size();
  for (const auto* a : values)
    for (const auto* b : values)
      if (a != b && room()) add_either(grounding, *a, *b);
  // Lists of three or more grow from those of two.
  for (auto i = simple; i < conditions.size(); ++i)
    for (const auto* b : values)
      if (conditions[i].kind == "choice" && b->field == conditions[i].field && b->kind == "value" &&
          room())
        add_either(grounding, conditions[i], *b);
  for (std::size_t i = 0, count = conditions.size(); i < count && room(); ++i)
    add_negation(grounding, conditions[i]);
  for (const auto& cue : grounding.question.cues)
    for (const auto* anchor : values)
      if ((cue.words() & anchor->words).none() && anchor->kind != "flag" && room())
        add_relative(grounding, *anchor, cue);
}

}  // namespace rowsight

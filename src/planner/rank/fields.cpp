// How well the question names the fields that a plan shows and measures.

#include <algorithm>

#include "planner/rank/plan_scorer.h"

namespace rowsight {

std::string_view PlanScorer::type_of(const Field& field) {
  if (!field.plain()) return field.derivation;
  if (field.year) return "years";
  if (field.calendar) return "calendar";
  if (field.flag()) return "flag";
  switch (field.kind) {
    case Kind::number:
      return field.identifier() ? "numeric id" : "amount";
    case Kind::text:
      return field.identifier() ? "names" : "category";
    case Kind::prose:
      return "prose";
    default:
      return "dates";
  }
}

namespace {

bool in_percent(const Field& field) {
  return field.kind == Kind::number && std::ranges::any_of(field.words, [](const Word& word) {
           return word.text.starts_with("percent") || word.text == "%" || word.text == "pct";
         });
}

}  // namespace

void PlanScorer::score_field(std::string_view role, const Field* field) {
  if (field == nullptr) return;
  const auto& mention = grounding_.mention(*field);
  const auto type = type_of(*field);
  const auto use = role == "measure" && plan_.shape != Shape::top ? aggregate_ : shape_;
  const auto free = mention.words & ~covered_;
  card_.add({role, use, type});
  if (role == "measure" && plan_.aggregate == Aggregate::distinct &&
      field->column->distinct <= 24 && grounding_.profile.tables[field->table].rows > 100)
    card_.add({"distinct of few", plan_.where.empty() ? "all" : "filtered", shape_});
  if (role == "measure" && field->tally()) card_.add({"measure is a tally", use});
  if (field->read()) return score_read_field(role, *field);
  if (role == "target") score_target(*field, free.any());
  if (question_.has("share") && role != "divisor") {
    // A table that has the percentages need not have them computed.
    const bool computes =
        plan_.aggregate == Aggregate::share || plan_.aggregate == Aggregate::portion;
    if (in_percent(*field))
      card_.add({"percentage at hand", computes ? "computed again" : "taken"});
  }
  if (role == "target" && head_follows_which() && field->amount() && !mention.names_noun &&
      (free & question_.head).any())
    card_.add({"which asks for a figure"});
  double strength = 0;
  for (const auto& [word, how_strong] : mention.strength) {
    if (free[word]) strength = std::max(strength, how_strong);
    coverage_[word] = std::max(coverage_[word], how_strong);
  }
  if (free.none()) {
    card_.add({role, mention.words.any() ? "name taken" : "unnamed", use});
    score_unnamed(role, *field, use);
    return;
  }
  covered_ |= free;
  card_.add({role, "unnamed", use}, 1 - strength);
  card_.add({role, "share"}, mention.share);
  if (mention.names_noun) card_.add({role, "noun named"});
  if (role == "measure" && !field->amount() && !mention.names_noun)
    card_.add({"measure half named", type});
  if (std::ranges::any_of(grounding_.table_words,
                          [&](const WordSet& named) { return (free & ~named).none(); }) &&
      !field->tally())
    card_.add({role, "named by table word", use, field->identifier() ? "identifier" : ""});
  if (role == "measure") card_.add({"measure strength", use}, strength);
  // "Units" is not the unit price, and the "biggest booking" is not its date.
  if (role == "measure" && field->amount() && !mention.names_noun)
    card_.add({"measure named by its modifier", question_.asks});
  if (role == "measure" && field->kind == Kind::date && !mention.names_noun &&
      !question_.has("first") && !question_.has("last"))
    card_.add({"date measured without a word for time"});
  if ((free & ~mention.guessed).none()) card_.add({"guessed"}, strength);
  if (field->parts.size() > 1) score_pair(*field);
  if (role == "measure" && field->plain() && field->amount() && plan_.shape != Shape::top &&
      std::ranges::any_of(grounding_.made_fields, [&](const Field& made) {
        return made.derivation == "sum" && std::ranges::count(made.parts, field) > 0 &&
               grounding_.mention(*made.parts[0]).words == grounding_.mention(*made.parts[1]).words;
      }))
    card_.add({"measure is one of two alike"});
  if (role == "target" && field->plain() && named_like_identifier(field->column->column.name) &&
      !mention.names_noun)
    card_.add({"target is a code"});
  if ((free & question_.head).any())
    card_.add({role, "is head", shape_, role == "measure" ? use : ""}, strength);
  card_.add({role, "follows", shape_, lead_in(extent(free).begin)}, strength);
  if (question_.cue_at(extent(free).begin) != nullptr && free.count() == 1)
    card_.add({role, "named by cue", field->plain() ? "" : "made"});
  if (field->parts.size() == 1 && field->kind == Kind::text &&
      grounding_.mention(*field->parts[0]).words.none() && field->parts[0] != first_date())
    card_.add({"test later date column"});
}

void PlanScorer::score_pair(const Field& field) {
  const auto& a = grounding_.mention(*field.parts[0]).words;
  const auto& b = grounding_.mention(*field.parts[1]).words;
  const bool cued = (grounding_.mention(field).words & ~a & ~b & ~taken_).any();
  const bool both = (a & ~b & ~taken_).any() && (b & ~a & ~taken_).any();
  card_.add({"made", field.derivation, cued ? "cued" : "uncued", both ? "both" : ""});
  if (field.derivation != "duration" || both) return;
  if (field.parts[0] != first_date()) card_.add({"duration from a later date column"});
  if (field.parts[1]->column != field.parts[0]->column + 1) card_.add({"duration skips a column"});
}

const Field* PlanScorer::first_date() const {
  const auto found = std::ranges::find(grounding_.profile.fields, Kind::date, &Field::kind);
  return found == grounding_.profile.fields.end() ? nullptr : &*found;
}

void PlanScorer::score_read_field(std::string_view role, const Field& field) {
  // The text supplies what is asked for only if no column is called that.
  const auto open = [&](std::size_t i) {
    return question_.head[i] && grounding_.uses[i].kind != "field" &&
           grounding_.uses[i].names_rows < 0.5;
  };
  bool head_open = question_.head.none() || question_.asks == "who" || question_.asks == "why" ||
                   question_.asks == "where";
  // A column with one value answers nothing.
  const auto constant = [&](const Field& other) {
    return other.plain() && other.column->distinct == 1 &&
           (grounding_.mention(other).words & question_.head).any();
  };
  head_open = head_open || open(extent(question_.head).end - 1) ||
              std::ranges::any_of(grounding_.profile.fields, constant);
  card_.add({"read", role, field.derivation, head_open ? "head open" : "head known"});
  card_.add({"read asks", role, field.derivation, question_.asks});
  const auto named_amount = [&](const Field& other) {
    return other.amount() && (grounding_.mention(other).words & ~taken_).any();
  };
  if (role == "measure" && std::ranges::any_of(grounding_.profile.fields, named_amount))
    card_.add({"read beside a named amount"});
  const auto asked_for = [&](const Field& other) {
    const auto& mention = grounding_.mention(other);
    return other.plain() && other.amount() && mention.names_noun &&
           (mention.words & ~mention.guessed & ~taken_ & question_.head).any();
  };
  if (field.kind == Kind::number && plan_.shape == Shape::total && question_.asks == "much" &&
      std::ranges::any_of(grounding_.profile.fields, asked_for))
    card_.add({"reads what a column has"});
  if (question_.asks == "who" && std::ranges::any_of(grounding_.profile.fields, &Field::people)) {
    const auto open_words = std::ranges::count(grounding_.uses, "other", &WordUse::kind);
    card_.add({"read who beside people", std::to_string(std::min<std::ptrdiff_t>(open_words, 2))});
  }
  card_.add({"read in", role, field.derivation, shape_,
             plan_.measure != nullptr && plan_.measure->read() ? "by reading" : ""});

  if (question_.head.any())
    card_.add({"read head", role, grounding_.uses[extent(question_.head).end - 1].kind});
}

void PlanScorer::score_target(const Field& field, bool named) {
  card_.add({"target asks", question_.asks, type_of(field), shape_ == "breakdown" ? "key" : ""});
  if (field.people || field.derivation == "full name")
    card_.add({"target people", question_.asks, named ? "named" : "unnamed"});
  const bool ranks = plan_.shape == Shape::top || plan_.shape == Shape::group_top;
  if (ranks && field.plain() && plan_.measure != nullptr && plan_.measure->amount() &&
      field.column->distinct * 4 < grounding_.profile.tables[field.table].rows)
    card_.add({"ranks a repeating", type_of(field), shape_, question_.has("sum") ? "total" : ""});
  if (field.subject) card_.add({"target subject", shape_, named ? "named" : "unnamed"});
  if (plan_.measure != nullptr && plan_.measure->column == field.column)
    card_.add({"target is measure", shape_, named ? "named" : "unnamed"});
  for (const auto* condition : plan_.where) {
    if (condition->field->column == field.column && field.plain())
      card_.add({"target tested", condition->kind, shape_});
    else if (condition->other_field != nullptr && condition->other_field->column == field.column)
      card_.add({"target anchors", condition->kind});
    else if (condition->kind == "choice")
      card_.add({"target not the choice", shape_});
  }
  if (field.derivation == "month" || field.derivation == "quarter") {
    const auto fixes_year = [](const Condition* condition) {
      return condition->pins.starts_with("year(");
    };
    const auto& column = *field.column;
    if (to_text(column.min).substr(0, 4) != to_text(column.max).substr(0, 4) &&
        std::ranges::none_of(plan_.where, fixes_year))
      card_.add({"target across years", shape_});
  }
}

void PlanScorer::score_unnamed(std::string_view role, const Field& field, std::string_view use) {
  card_.add({role, "unnamed type", use, type_of(field)});
  if (offers_text_ && role == "measure" && field.amount())
    card_.add({"measure unnamed beside text"});
  const double each = 1.0 / static_cast<double>(std::max<std::size_t>(1, field.words.size()));
  for (const auto& word : field.words) {
    if (role == "measure") card_.add({"measure unnamed word", word.stem}, each);
    if (role == "target") card_.add({"target unnamed word", question_.asks, word.stem}, each);
    for (std::size_t i = 0; i < question_.words.size(); ++i)
      if (!covered_[i] &&
          (grounding_.uses[i].kind == "other" || grounding_.uses[i].kind == "cue") &&
          !is_function_word(question_.words[i]))
        if ((role == "target") == question_.head[i] || role == "measure")
          card_.add({"alike", question_.words[i].stem, word.stem}, each);
  }
}

}  // namespace rowsight

// Tests that need no literal: flags, blanks, one field against another or against its average.

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"

namespace rowsight {
namespace {

void add(Grounding& grounding, const Field& field, const std::string& kind, std::string sql,
         std::string reading, WordSet words) {
  Condition condition{.kind = kind,
                      .field = &field,
                      .sql = std::move(sql),
                      .reading = std::move(reading),
                      .words = words};
  condition.note({"field test", kind});
  condition.note({"field test share"}, grounding.mention(field).share);
  attach_mention(grounding, condition);
  grounding.conditions.push_back(std::move(condition));
}

void add_flag(Grounding& grounding, const Field& field) {
  const auto& mention = grounding.mention(field);
  // Words that other columns share ("Do you ever...") do not pick this one.
  double strength = 0;
  for (const auto& [word, how_strong] : mention.strength)
    if (grounding.question.cue_at(word) == nullptr || mention.share > 0.9)
      strength = std::max(strength, how_strong);
  if (strength == 0) return;
  Condition condition{.kind = "flag",
                      .field = &field,
                      .sql = field.yes_sql,
                      .reading = field.label + " is yes",
                      .words = mention.cluster(),
                      .strength = strength,
                      .pins = field.sql};
  condition.note({"field test", "flag"});
  condition.note({"flag share"}, mention.share);
  grounding.conditions.push_back(std::move(condition));
}

void add_cued_tests(Grounding& grounding, const Field& field, const Cue& cue) {
  const auto& question = grounding.question;
  const bool has_blanks = field.plain() && field.column->missing > 0;
  const bool named = grounding.mention(field).words.any();
  if (cue.is("missing") && field.plain() && (named || has_blanks)) {
    add(grounding, field, has_blanks ? "blank" : "never blank", field.sql + " IS NULL",
        field.label + " is blank", cue.words());
    grounding.conditions.back().note({"blank said", cue.text});
  }
  if (cue.is("zero") && named && field.amount() && !field.flag()) {
    const bool some = cue.text == "any";
    add(grounding, field, some ? "some" : "zero", field.sql + (some ? " > 0" : " = 0"),
        field.label + (some ? " is more than 0" : " is 0"), cue.words());
  }
  if (!cue.is("mean") || !field.amount()) return;
  for (const bool above : {true, false})
    if (const auto* side = question.cue_before(cue.begin, above ? "greater" : "less", 4))
      add(grounding, field, "against average",
          fmt::format("{0} {1} (SELECT avg({0}) FROM {2})", field.sql, above ? ">" : "<",
                      sql_name(grounding.profile.tables[field.table].name)),
          fmt::format("{} is {} its average", field.label, above ? "above" : "below"),
          cue.words() | side->words());
}

void add_pair_tests(Grounding& grounding, const Field& a, const Field& b) {
  const auto a_only = grounding.mention(a).words & ~grounding.mention(b).words;
  const auto b_only = grounding.mention(b).words & ~grounding.mention(a).words;
  const bool both_named = a_only.any() && b_only.any() &&
                          std::min(grounding.mention(a).share, grounding.mention(b).share) >= 0.3;
  const bool paired = a.column == b.column || are_twins(grounding, a, b);
  // "Returned after the due date", "below the reorder level": only the yardstick is named.
  const bool one_named = a.ordered() && a_only.any() != b_only.any() && !paired &&
                         grounding.mention(a_only.any() ? a : b).share >= 0.5;
  if (!both_named && !one_named && !(paired && a.kind == Kind::number)) return;
  // The side that the question names first stands on the left.
  const bool swap =
      one_named ? a_only.any()
                : b_only.any() && (a_only.none() || extent(b_only).begin < extent(a_only).begin);
  const auto& [left, right] = swap ? std::tie(b, a) : std::tie(a, b);
  for (const auto& cue : grounding.question.cues) {
    const auto test = [&](std::string_view sign, std::string_view reading) {
      Condition condition{
          .kind = "pair",
          .field = &left,
          .sql = fmt::format("{} {} {}", left.sql, sign, right.sql),
          .reading = fmt::format("{} {} {}", left.label, reading, right.label),
          .words = cue.words() | grounding.mention(a).words | grounding.mention(b).words,
          .other_field = &right};
      condition.note({"pair", both_named ? "named" : (one_named ? "yardstick" : "twins"),
                      cue.is("outcome") ? "outcome" : sign});
      condition.note({"pair said", grounding.question.words[cue.begin].stem, sign});
      condition.note({"pair share"},
                     std::min(grounding.mention(a).share, grounding.mention(b).share));
      grounding.conditions.push_back(std::move(condition));
    };
    if (one_named &&
        (cue.end > extent(a_only | b_only).begin || cue.end + 2 < extent(a_only | b_only).begin))
      continue;
    if (cue.is("same") && !one_named) test("=", "equals");
    if (!a.ordered()) continue;
    if (((both_named || one_named) && cue.is("greater")) || (paired && cue.is("outcome")))
      test(">", "is more than");
    if (((both_named || one_named) && cue.is("less")) || (paired && cue.is("outcome")))
      test("<", "is less than");
  }
}

}  // namespace

void add_field_conditions(Grounding& grounding) {
  const auto& fields = grounding.profile.fields;
  for (auto field = fields.begin(); field != fields.end(); ++field) {
    if (field->flag()) add_flag(grounding, *field);
    for (const auto& cue : grounding.question.cues) add_cued_tests(grounding, *field, cue);
    const auto& mention = grounding.mention(*field);
    if (field->plain() && !field->flag() && field->column->missing > 0 && mention.words.any())
      add(grounding, *field, "filled", field->sql + " IS NOT NULL", field->label + " is not blank",
          mention.words);
    if (field->plain() && field->amount() && !field->flag() && to_number(field->column->min) == 0 &&
        mention.words.any())
      add(grounding, *field, "positive", field->sql + " > 0", field->label + " is more than 0",
          mention.words);
    for (auto other = field + 1; other != fields.end(); ++other)
      if (other->kind == field->kind && other->table == field->table && !field->flag() &&
          !other->flag() && !field->identifier() && !other->identifier())
        add_pair_tests(grounding, *field, *other);
  }
}

}  // namespace rowsight

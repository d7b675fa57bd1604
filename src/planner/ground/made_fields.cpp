// Fields that only some questions call for: parts of dates, durations, sums and products.

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"

namespace rowsight {
namespace {

/// Adds the words of the question's cues of one class.
void mention_cues(const Question& question, std::string_view cue_class, Mention& mention) {
  for (const auto& cue : question.cues)
    for (auto word = cue.begin; cue.is(cue_class) && word < cue.end; ++word) mention.add(word, 1);
}

void add_date_parts(Grounding& grounding, const Field& date) {
  const auto& question = grounding.question;
  const bool has_day = date.kind == Kind::date;
  const bool has_time = !has_day || date.column->column.type.starts_with("TIMESTAMP");
  const auto add = [&](std::string_view cue, const std::string& name, Kind kind,
                       std::string_view sql, std::string_view order = "") {
    if (!question.has(cue)) return;
    auto mention = grounding.mention(date);
    mention_cues(question, cue, mention);
    mention.share = 1;
    auto& part =
        grounding.add_field(derive(date, name, kind, sql, "the " + name + " of {0}"), mention);
    if (!order.empty()) part.order_sql = fmt::format("min({}({}))", order, date.sql);
  };
  if (has_time) add("hour", "hour", Kind::text, "hour({0})");
  if (!has_day) return;
  add("year", "year", Kind::text, "year({0})");
  add("quarter", "quarter", Kind::text, "quarter({0})");
  add("month", "month", Kind::text, "monthname({0})", "month");
  add("week", "week", Kind::text, "date_trunc('week', {0})::DATE");
  add("weekday", "weekday", Kind::text, "dayname({0})", "isodow");
  if (has_time) add("day", "day", Kind::text, "{0}::DATE");
  if (date.plain() &&
      to_text(date.column->min).substr(0, 4) != to_text(date.column->max).substr(0, 4)) {
    add("month", "year and month", Kind::text, "strftime({0}, '%Y-%m')");
    add("quarter", "year and quarter", Kind::text, "year({0}) || '-Q' || quarter({0})");
  }
}

void add_pair(Grounding& grounding, const Field& a, const Field& b, const std::string& name,
              const std::string& sql, const std::string& label, Mention mention = {}) {
  for (const auto* part : {&a, &b}) {
    for (const auto& [word, strength] : grounding.mention(*part).strength)
      mention.add(word, strength);
    mention.share += grounding.mention(*part).share / 2;
  }
  auto field = derive(a, name, Kind::number, "", "");
  field.sql = sql;
  field.label = label;
  field.words.clear();
  field.parts.push_back(&b);
  grounding.add_field(std::move(field), std::move(mention));
}

void add_duration(Grounding& grounding, const Field& from, const Field& to) {
  const auto& question = grounding.question;
  const bool has_time = from.column->column.type.starts_with("TIMESTAMP");
  const bool compares = question.has("greater") || question.has("less") ||
                        question.has("at most") || question.has("or less");
  const auto add = [&](std::string_view unit) {
    Mention mention;
    mention_cues(question, "duration", mention);
    mention_cues(question, unit, mention);
    auto sql = fmt::format("date_sub('{}', {}, {})", unit, from.sql, to.sql);
    // Whole hours or days would lose too much of a short wait.
    if (has_time && (unit == "hour" || unit == "day"))
      sql = fmt::format("date_diff('second', {}, {}) / {}", from.sql, to.sql,
                        unit == "hour" ? 3600 : 86400);
    // So would whole years, where two and a half must count as more than two.
    if (compares && unit == "week")
      sql = fmt::format("date_sub('day', {}, {}) / 7", from.sql, to.sql);
    if (compares && (unit == "month" || unit == "year"))
      sql = fmt::format("(date_sub('month', {0}, {1}) + day(age({1}, {0})) / 31){2}", from.sql,
                        to.sql, unit == "year" ? " / 12" : "");
    add_pair(grounding, from, to, "duration", sql,
             fmt::format("the {}s from {} to {}", unit, from.label, to.label), mention);
  };
  bool unit_given = false;
  for (const std::string_view unit : {"minute", "hour", "day", "week", "month", "year"})
    if (std::ranges::any_of(question.cues, [&](const Cue& cue) {
          return cue.is(unit) && cue.text.ends_with("s");
        })) {
      add(unit);
      unit_given = true;
    }
  if (!unit_given) add(has_time ? "hour" : "day");
}

/// Like home_score and away_score: two names that differ in one word.
bool twins(const Field& a, const Field& b) {
  if (a.words.size() != b.words.size() || a.words.size() < 2) return false;
  return std::ranges::count_if(a.words, [&](const Word& word) { return !b.has_word(word.stem); }) ==
         1;
}

bool any_word(const Field& field, std::initializer_list<std::string_view> stems) {
  return std::ranges::any_of(stems, [&](std::string_view stem) { return field.has_word(stem); });
}

void add_arithmetic(Grounding& grounding, const Field& a, const Field& b, bool paired) {
  const auto& question = grounding.question;
  const auto& a_words = grounding.mention(a).words;
  const auto& b_words = grounding.mention(b).words;
  const bool both_named = (a_words & ~b_words).any() && (b_words & ~a_words).any();
  const auto add = [&](const std::string& name, std::string_view cue, std::string_view sql,
                       std::string_view label, bool swap = false) {
    Mention mention;
    mention_cues(question, cue, mention);
    const auto& [x, y] = swap ? std::tie(b, a) : std::tie(a, b);
    add_pair(grounding, x, y, name, fmt::format(fmt::runtime(sql), x.sql, y.sql),
             fmt::format(fmt::runtime(label), x.label, y.label), mention);
  };
  const auto counts = [](const Field& f) {
    return any_word(f, {"quantity", "qty", "unit", "stock", "night", "hand", "hour", "hrs"}) &&
           !f.has_word("pric");
  };
  const auto prices = [](const Field& f) {
    return any_word(f, {"pric", "cost", "rat"}) &&
           !any_word(f, {"ship", "delivery", "tax", "discount"});
  };
  const auto holds_total = [](const Field& f) {
    return f.amount() && any_word(f, {"total", "revenu", "amount", "subtotal"});
  };
  if (((counts(a) && prices(b)) || (counts(b) && prices(a))) &&
      std::ranges::none_of(grounding.profile.fields, holds_total))
    add("product", "worth", "{} * {}", "{} times {}");
  if (!both_named && !paired) return;
  const bool b_first =
      both_named && extent(b_words & ~a_words).begin < extent(a_words & ~b_words).begin;
  add("sum", "sum", "{} + {}", "{} plus {}");
  if (question.has("difference") || question.has("outcome"))
    add("gap", question.has("difference") && !question.has("outcome") ? "difference" : "outcome",
        "abs({} - {})", "the gap between {} and {}");
  if (question.has("difference") && both_named)
    add("difference", "difference", "{} - {}", "{} minus {}", b_first != question.has("less"));
  if (question.has("ratio") && both_named)
    add("quotient", "ratio", "{} / nullif({}, 0)", "{} per {}", b_first);
}

void add_full_name(Grounding& grounding, const Field& first, const Field& last) {
  auto name = derive(first, "full name", Kind::text, "", "");
  name.sql = first.sql + ", " + last.sql;
  name.label = first.label + " and " + last.label;
  name.subject = true;
  name.parts.push_back(&last);
  std::erase_if(name.words, [](const Word& word) { return word.stem == "first"; });
  Mention mention{.share = 1};
  const auto named = (grounding.mention(first).words & grounding.mention(last).words) |
                     grounding.table_words[first.table];
  for (std::size_t word = 0; word < grounding.question.words.size(); ++word)
    if (named[word]) mention.add(word, 1);
  grounding.add_field(std::move(name), mention);
}

}  // namespace

bool are_twins(const Grounding& grounding, const Field& a, const Field& b) {
  if (a.table != b.table || a.kind != b.kind || a.derivation != b.derivation || !twins(a, b))
    return false;
  return std::ranges::none_of(grounding.profile.fields, [&](const Field& other) {
    return other.kind == a.kind && other.derivation == a.derivation && twins(a, other) &&
           twins(b, other);
  });
}

void add_made_fields(Grounding& grounding) {
  constexpr std::size_t most_made = 120;
  const auto& fields = grounding.profile.fields;
  for (const auto& field : fields)
    if ((field.kind == Kind::date || field.kind == Kind::time) &&
        grounding.made_fields.size() < most_made)
      add_date_parts(grounding, field);
  for (auto a = fields.begin(); a != fields.end(); ++a)
    for (auto b = a + 1; b != fields.end() && grounding.made_fields.size() < most_made; ++b) {
      if (a->amount() && b->amount() && !a->flag() && !b->flag())
        add_arithmetic(grounding, *a, *b, a->column == b->column || are_twins(grounding, *a, *b));
      if (a->table != b->table) continue;
      if (a->kind == Kind::date && b->kind == Kind::date && b - a <= 3 &&
          grounding.question.has("duration")) {
        const bool reversed =
            a->plain() && b->plain() && to_text(a->column->min) > to_text(b->column->min);
        add_duration(grounding, reversed ? *b : *a, reversed ? *a : *b);
      }
      if (a->has_word("first") && b->has_word("last") && a->has_word("nam") && twins(*a, *b))
        add_full_name(grounding, *a, *b);
    }
}

}  // namespace rowsight

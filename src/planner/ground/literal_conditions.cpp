// Tests of a field against the question's numbers, dates and times.

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"
#include "planner/ground/thesaurus.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr Comparator equal{"=", "is"};

bool plain_number(const Field& field, const Literal& literal) {
  return field.plain() && field.kind == Kind::number && literal.unit != Unit::seconds;
}

bool in_range(const Field& field, const Literal& literal) {
  return to_number(field.column->min) <= literal.value &&
         literal.value <= to_number(field.column->max);
}

std::string reading_of(const Comparator& comparator, const Literal& literal) {
  if (literal.unit == Unit::number || literal.unit == Unit::seconds)
    return std::string(comparator.reading);
  if (comparator.sign == "=")
    return literal.unit == Unit::date || literal.unit == Unit::clock ? "is" : "falls in";
  if (comparator.sign.size() == 1) return comparator.sign == ">" ? "is after" : "is before";
  return comparator.sign == ">=" ? "is not before" : "is not after";
}

/// Dates are shown as understood, since 1/2/2024 can be read in two ways.
std::string shown(const Question& question, const Literal& literal) {
  if (literal.unit == Unit::date) return replace_all(literal.sql, "'", "");
  return literal.unit == Unit::number ? literal.sql : question.typed(literal);
}

void finish(Grounding& grounding, Condition condition, const Literal& literal,
            std::string_view test) {
  const auto& field = *condition.field;
  const auto unit = unit_name(literal.unit);
  const auto literal_words = condition.words;
  const auto* identifier = field.identifier() ? "identifier" : "";
  condition.note({"test", unit, test, field.plain() ? identifier : field.derivation});
  if (plain_number(field, literal) && !in_range(field, literal))
    condition.note({"test out of range", condition.kind});
  if (literal.ordinal) condition.note({"test ordinal"});
  const auto ends_range = [&](const Literal& low) {
    return low.unit == literal.unit && low.end + 1 == literal.begin &&
           grounding.question.cue_before(low.begin, "opens range", 0) != nullptr;
  };
  if (test == "equal" && std::ranges::any_of(grounding.literals, ends_range))
    condition.note({"test ignores range"});
  const auto encloses = [&](const Literal& other) {
    return other.unit != Unit::number && in_unit(field, other.unit) &&
           (literal.words() & ~other.words()).none() && other.words() != literal.words();
  };
  if (std::ranges::any_of(grounding.literals, encloses))
    condition.note({"test part of a date", test});
  const auto& words = grounding.question.words;
  if (test == "equal" && literal.end < words.size() && words[literal.end].text == "s" &&
      grounding.question.gap_before(literal.end).empty())
    condition.note({"test ignores decade"});
  if (literal.unit == Unit::number && !is_number(grounding.question.words[literal.begin]))
    condition.note({"test spelt", condition.kind});
  if (field.kind == Kind::date || field.derivation == "duration") {
    const auto first_date = std::ranges::find(grounding.profile.fields, Kind::date, &Field::kind);
    const auto* date = field.kind == Kind::date ? &field : field.parts[0];
    if (&*first_date != date) condition.note({"test later date column"});
  }
  attach_mention(grounding, condition);
  if (condition.words == literal_words && literal.unit == Unit::number)
    for (const auto& word : field.words)
      condition.note({"test unnamed", literal.ordinal ? "ordinal" : condition.kind, word.stem});
  grounding.conditions.push_back(std::move(condition));
}

void add_comparison(Grounding& grounding, const Field& field, const std::string& sql,
                    const Literal& literal, const Comparator& comparator) {
  Condition condition{
      .kind = std::string(literal.unit == Unit::number ? "" : "period ") +
              (comparator.cue != nullptr ? "compare" : "equal"),
      .field = &field,
      .sql = fmt::format("{} {} {}", sql, comparator.sign, literal.sql),
      .reading = fmt::format("{} {} {}", field.label, reading_of(comparator, literal),
                             shown(grounding.question, literal)),
      .words = literal.words()};
  if (comparator.cue == nullptr) {
    condition.pins = sql;
  } else {
    condition.words |= comparator.cue->words();
    condition.note({"compares", comparator.cue->text, comparator.sign,
                    literal.unit == Unit::number ? "number" : "period"});
    const int sign = polarity(grounding.question.words[comparator.cue->begin], field);
    if (sign != 0)
      condition.note(
          {"polarity", (sign > 0) == comparator.sign.starts_with('>') ? "agrees" : "differs"});
    if (comparator.cue->end + 1 < literal.begin) condition.note({"compares from afar"});
  }
  finish(grounding, std::move(condition), literal, comparator.cue != nullptr ? "compare" : "equal");
}

void add_between(Grounding& grounding, const Field& field, const std::string& sql,
                 const Literal& low, const Literal& high) {
  const auto& question = grounding.question;
  const auto link = high.begin == low.end ? std::string(question.gap_before(high.begin))
                                          : question.words[low.end].text;
  const auto* opener = question.cue_before(low.begin, "opens range", 2);
  const bool linked = link == "to" || link == "through" || link == "until" || link == "-" ||
                      (link == "and" && opener != nullptr);
  if (!linked || high.begin > low.end + 2 || low.sql == high.sql) return;
  const bool backwards = low.sql.starts_with('\'') ? low.sql > high.sql : low.value > high.value;
  const bool cyclic = low.unit == Unit::clock || low.unit == Unit::hour ||
                      low.unit == Unit::month || low.unit == Unit::weekday ||
                      low.unit == Unit::month_day;
  if (backwards && !cyclic) return;
  // "from 9am to 5pm" ends at 17:00, not at 17:59.
  if (low.unit == Unit::hour && field.kind != Kind::number) return;
  Condition condition{.kind = "between",
                      .field = &field,
                      .sql = fmt::format(fmt::runtime(backwards ? "({0} >= {1} OR {0} <= {2})"
                                                                : "{0} BETWEEN {1} AND {2}"),
                                         sql, low.sql, high.sql),
                      .reading = fmt::format("{} is from {} to {}", field.label,
                                             shown(question, low), shown(question, high)),
                      .words = Phrase{low.begin, high.end}.words()};
  if (opener != nullptr) condition.words |= opener->words();
  condition.note({"between", link, opener != nullptr ? opener->text : ""});
  finish(grounding, std::move(condition), low, "between");
}

void add_decade(Grounding& grounding, const Field& field, const std::string& sql,
                const Literal& year) {
  const auto& words = grounding.question.words;
  if (year.unit != Unit::year || !year.sql.ends_with("0") || year.end == words.size() ||
      words[year.end].text != "s")
    return;
  finish(grounding,
         {.kind = "between",
          .field = &field,
          .sql = fmt::format("{} BETWEEN {} AND {}", sql, year.value, year.value + 9),
          .reading = fmt::format("{} falls in the {}s", field.label, year.sql),
          .words = Phrase{year.begin, year.end + 1}.words()},
         year, "decade");
}

/// Notes, for each equality from `first` on, whether any row passes it.
void note_matches(Grounding& grounding, Database& database, std::size_t first) {
  for (std::size_t table = 0; table < grounding.profile.tables.size(); ++table) {
    std::vector<Condition*> equalities;
    std::vector<std::string> tests;
    for (auto i = first; i < grounding.conditions.size(); ++i) {
      auto& condition = grounding.conditions[i];
      if (condition.pins.empty() || condition.field->table != table) continue;
      equalities.push_back(&condition);
      tests.push_back("bool_or(" + condition.sql + ")");
    }
    if (tests.empty()) continue;
    Rows found;
    try {
      found = database.query(fmt::format("SELECT {} FROM {}", join(tests, ", "),
                                         sql_name(grounding.profile.tables[table].name)));
    } catch (const SqlError&) {
      continue;  // A test that cannot run, such as one that overflows, also fails its plans'
                 // trials.
    }
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (found.rows.at(0)[i] == Value(true)) continue;
      equalities[i]->matches_nothing = true;
      equalities[i]->note({"no row passes", equalities[i]->kind,
                           grounding.question.asks == "whether" ? "claim" : ""});
    }
  }
}

}  // namespace

std::vector<Comparator> comparators(const Question& question, const Literal& literal) {
  constexpr std::size_t reach = 4;
  std::vector<Comparator> found = {equal};
  const auto consider = [&](std::string_view cue_class, std::string_view sign,
                            std::string_view reading) {
    if (const auto* cue = question.cue_before(literal.begin, cue_class, reach))
      found.push_back({sign, reading, cue});
  };
  consider("greater", ">", "is more than");
  // "Older than" and "faster than" can point either way, which depends on the column.
  consider("either way", ">", "is more than");
  consider("either way", "<", "is less than");
  consider("less", "<", "is less than");
  consider("at least", ">=", "is at least");
  consider("at most", "<=", "is at most");
  for (const auto& cue : question.cues) {
    if (cue.begin < literal.end || cue.begin > literal.end + 2) continue;
    if (cue.is("or more")) found.push_back({">=", "is at least", &cue});
    if (cue.is("or less")) found.push_back({"<=", "is at most", &cue});
  }
  static const Cue plus_sign{.text = "+"};
  if (question.gap_before(literal.end).starts_with("+"))
    found.push_back({">=", "is at least", &plus_sign});
  return found;
}

void add_literal_conditions(Grounding& grounding, Database& database) {
  constexpr std::size_t widest_unnamed = 60;
  const auto first = grounding.conditions.size();
  const bool wide = grounding.fields.size() > widest_unnamed;
  for (const auto& literal : grounding.literals) {
    const auto tests = comparators(grounding.question, literal);
    for (const auto* field : grounding.fields) {
      const auto sql = in_unit(*field, literal.unit);
      if (!sql || field->flag()) continue;
      const bool named = (grounding.mention(*field).words & ~literal.words()).any();
      const bool number = literal.unit == Unit::number;
      const bool fits = plain_number(*field, literal) && in_range(*field, literal);
      if (number && !named && (wide || (field->plain() && !fits))) continue;
      const bool one_table = field->parts.empty() || field->parts.back()->table == field->table;
      if (field->parts.size() > 1 && !named) continue;
      for (const auto& comparator : tests) {
        const bool equality = comparator.cue == nullptr;
        if (equality && (!one_table || (number && !named && !fits && !literal.ordinal))) continue;
        if (!equality && literal.unit == Unit::hour && field->kind != Kind::number) continue;
        add_comparison(grounding, *field, *sql, literal, comparator);
      }
      add_decade(grounding, *field, *sql, literal);
      for (const auto& high : grounding.literals)
        if (high.unit == literal.unit && high.begin >= literal.end)
          add_between(grounding, *field, *sql, literal, high);
    }
  }
  note_matches(grounding, database, first);
}

}  // namespace rowsight

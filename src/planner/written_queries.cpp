#include "planner/written_queries.h"

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

bool occurs(const Word& word, const std::vector<Word>& words) {
  return std::ranges::any_of(words, [&](const Word& other) { return likeness(word, other) > 0; });
}

/// A string that is neither in the question, nor a value linked to it, nor a date, a format or a
/// question for a row.
bool invents_a_literal(const std::string& sql, const Grounding& grounding) {
  const auto pieces = split(replace_all(sql, "''", ""), "'");
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    const auto words = words_of(pieces[i]);
    const bool said = std::ranges::all_of(words, [&](const Word& word) {
      return is_number(word) || word.text == "%" || pieces[i].starts_with('%') ||
             occurs(word, grounding.question.words);
    });
    const bool unit = pieces[i - 1].ends_with('(') && !pieces[i - 1].ends_with("IN (");
    const bool linked = std::ranges::any_of(grounding.conditions, [&](const Condition& condition) {
      return condition.sql.find(sql_string(pieces[i])) != std::string::npos;
    });
    const bool question = pieces[i].ends_with('?');
    if (!said && !unit && !linked && !question) return true;
  }
  return false;
}

/// Columns that the query tests although nothing in the question points to them.
double columns_not_asked_for(const std::string& sql, const Grounding& grounding) {
  const auto tests = sql.substr(std::min(sql.find("WHERE"), sql.size()));
  return static_cast<double>(
      std::ranges::count_if(grounding.profile.fields, [&](const Field& field) {
        return field.plain() && tests.find(field.column->column.name) != std::string::npos &&
               grounding.mention(field).words.none() &&
               std::ranges::find(grounding.conditions, &field, &Condition::field) ==
                   grounding.conditions.end();
      }));
}

Coverage coverage_of(const std::string& sql, const Grounding& grounding) {
  Coverage coverage{};
  const auto written = words_of_name(sql);
  const auto& words = grounding.question.words;
  for (std::size_t i = 0; i < words.size(); ++i)
    if (occurs(words[i], written)) coverage[i] = 1;
  for (const auto& field : grounding.profile.fields)
    if (field.plain() && sql.find(field.column->column.name) != std::string::npos)
      for (const auto& [word, strength] : grounding.mention(field).strength)
        coverage[word] = std::max(coverage[word], strength);
  for (const auto& literal : grounding.literals)
    if (literal.ordinal && sql.find("ORDER BY") != std::string::npos) coverage[literal.begin] = 1;
  for (const auto& condition : grounding.conditions)
    if (sql.find(condition.sql) != std::string::npos)
      for (std::size_t i = 0; i < words.size(); ++i)
        if (condition.words[i]) coverage[i] = std::max(coverage[i], condition.strength);
  return coverage;
}

}  // namespace

bool calls_reader(const std::string& sql) { return ascii_lower(sql).find("ai_") != sql.npos; }

Candidate unrun_candidate(const std::string& sql, const Grounding& grounding,
                          const Weights& weights) {
  Candidate candidate{.sql = sql, .work = sql, .coverage = coverage_of(sql, grounding)};
  // It stands for the view that no enumerated plan is right, less what it leaves unexplained.
  Scorecard card(weights);
  score_doubt(grounding, card);
  card.add({"written"});
  card.add({"written column not asked for"}, columns_not_asked_for(sql, grounding));
  if (invents_a_literal(sql, grounding)) card.add({"written literal not asked for"});
  for (std::size_t i = 0; i < grounding.uses.size(); ++i)
    if (const auto kind = grounding.uses[i].kind;
        kind == "value" || kind == "number" || kind == "field")
      card.add({"left", kind}, 1 - candidate.coverage[i]);
  candidate.score = card.total();
  return candidate;
}

std::optional<Candidate> written_candidate(const std::string& sql, const Grounding& grounding,
                                           const Weights& weights, const TrialRunner& run) {
  if (calls_reader(sql)) return std::nullopt;
  auto candidate = unrun_candidate(sql, grounding, weights);
  candidate.result = run(sql);
  if (!candidate.result || candidate.finds_nothing()) return std::nullopt;
  const auto& asks = grounding.question.asks;
  const bool wants_one =
      asks == "whether" || ((asks == "many" || asks == "much") && !grounding.question.has("each"));
  if (wants_one && candidate.result->rows.size() > 1) return std::nullopt;
  return candidate;
}

}  // namespace rowsight

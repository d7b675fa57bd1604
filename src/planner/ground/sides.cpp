// Tables of contests, where each row has two sides and a score for each: who won, and what one
// side scored whichever column it stands in.

#include <fmt/format.h>

#include <algorithm>

#include "planner/ground/grounding.h"

namespace rowsight {
namespace {

struct Contest {
  const Field* first;
  const Field* second;
  const Field* first_score;
  const Field* second_score;
};

/// Whether the score's name has the word that sets this side's name apart from the other's.
bool belongs(const Field& score, const Field& side, const Field& other) {
  return std::ranges::any_of(side.words, [&](const Word& word) {
    return !other.has_word(word.stem) && score.has_word(word.stem);
  });
}

std::optional<Contest> find_contest(const Grounding& grounding) {
  const auto& fields = grounding.profile.fields;
  for (auto a = fields.begin(); a != fields.end(); ++a)
    for (auto b = a + 1; b != fields.end() && b - a < 6; ++b) {
      if (a->kind != Kind::text || !are_twins(grounding, *a, *b)) continue;
      const auto score_of = [&](const Field& side, const Field& other) {
        return std::ranges::find_if(fields, [&](const Field& score) {
          return score.table == side.table && score.plain() && score.amount() &&
                 belongs(score, side, other);
        });
      };
      const auto x = score_of(*a, *b);
      const auto y = score_of(*b, *a);
      if (x != fields.end() && y != fields.end() && are_twins(grounding, *x, *y))
        return Contest{&*a, &*b, &*x, &*y};
    }
  return std::nullopt;
}

const Field& add_victor(Grounding& grounding, const Contest& contest, const Cue& cue, bool winner) {
  auto field = derive(*contest.first, winner ? "winner" : "loser", Kind::text, "",
                      winner ? "the winner" : "the loser");
  field.sql = fmt::format("CASE WHEN {0} {4} {1} THEN {2} WHEN {1} {4} {0} THEN {3} END",
                          contest.first_score->sql, contest.second_score->sql, contest.first->sql,
                          contest.second->sql, winner ? ">" : "<");
  Mention mention{.share = 1};
  mention.add(cue.begin, 1);
  const auto shared =
      grounding.mention(*contest.first).words & grounding.mention(*contest.second).words;
  for (std::size_t word = 0; word < grounding.question.words.size(); ++word)
    if (shared[word]) mention.add(word, 1);
  return grounding.add_field(std::move(field), mention);
}

/// "Ended 2-1".
void add_scorelines(Grounding& grounding, const Contest& contest) {
  const auto& question = grounding.question;
  const auto small = [&](std::size_t at) {
    return question.words[at].text.size() <= 3 &&
           question.words[at].text.find_first_not_of("0123456789") == std::string::npos;
  };
  for (std::size_t at = 1; at < question.words.size(); ++at) {
    if (!small(at - 1) || !small(at) || question.gap_before(at) != "-" ||
        question.gap_before(at - 1) == "-" || question.gap_before(at + 1) == "-")
      continue;
    const auto& [a, b] = std::tie(question.words[at - 1].text, question.words[at].text);
    grounding.conditions.push_back(
        {.kind = "scoreline",
         .field = contest.first_score,
         .sql = fmt::format("({0}, {1}) IN (({2}, {3}), ({3}, {2}))", contest.first_score->sql,
                            contest.second_score->sql, a, b),
         .reading = fmt::format("the score is {}-{}, for either side", a, b),
         .words = Phrase{at - 1, at + 1}.words()});
  }
}

void add_own_score(Grounding& grounding, const Contest& contest, const Condition& side) {
  auto field = derive(*contest.first_score, "own score", Kind::number, "", "that side's score");
  field.sql = fmt::format("CASE WHEN {} THEN {} ELSE {} END", side.sql, contest.first_score->sql,
                          contest.second_score->sql);
  auto mention = grounding.mention(*contest.first_score);
  for (const auto& [word, strength] : grounding.mention(*contest.second_score).strength)
    mention.add(word, strength);
  grounding.add_field(std::move(field), mention);
}

}  // namespace

void add_sides(Grounding& grounding) {
  const auto contest = find_contest(grounding);
  if (!contest) return;
  add_scorelines(grounding, *contest);
  std::vector<Condition> named;
  std::ranges::copy_if(grounding.conditions, std::back_inserter(named),
                       [&](const Condition& condition) {
                         return condition.field == contest->first && condition.kind == "value";
                       });
  for (const auto& side : named) add_own_score(grounding, *contest, side);
  for (const auto& cue : grounding.question.cues) {
    if (!cue.is("outcome")) continue;
    const bool wins =
        grounding.question.words[cue.begin].stem != "los" && !cue.text.starts_with("defeat");
    const auto& victor = add_victor(grounding, *contest, cue, wins);
    for (const auto& side : named) {
      auto condition = side;
      condition.kind = "victor";
      condition.field = &victor;
      condition.sql = victor.sql + side.sql.substr(side.field->sql.size());
      condition.reading = victor.label + side.reading.substr(side.field->label.size());
      condition.words |= cue.words();
      condition.pins.clear();
      condition.features.clear();
      grounding.conditions.push_back(std::move(condition));
    }
  }
}

}  // namespace rowsight

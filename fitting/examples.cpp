#include "examples.h"

#include <algorithm>

#include "planner/candidates.h"
#include "planner/text_steps.h"
#include "query/macros.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t candidates_per_question = 32;

/// Only a plan's structure is learnt, so readings may be arbitrary as long as they are repeatable.
constexpr const char* stand_ins =
    "CREATE MACRO ai_filter(text, question) AS hash(text) % 3 = 0;"
    "CREATE MACRO ai_number(text, question) AS (hash(text) % 1000)::DOUBLE;"
    "CREATE MACRO ai_extract(text, question) AS 'v' || hash(text) % 23";

/// Which `ai_*` functions a query calls. Stand-ins often make other plans agree by chance.
std::string readers_in(const std::string& sql) {
  std::string found;
  for (const auto* name : {"ai_filter(", "ai_number(", "ai_extract("})
    if (sql.find(name) != std::string::npos) found += name;
  return found;
}

/// Stricter than the scorers, which find the answer in any column.
bool gives_gold(const Candidate& candidate, const Gold& gold) {
  auto result = *candidate.result;
  const auto* target = candidate.plan->target;
  const auto width = std::min(result.columns.size(), gold.rows.empty() ? 1 : gold.rows[0].size());
  for (auto& row : result.rows) {
    if (target != nullptr && target->derivation == "full name" && row.size() > 1) {
      row[1] = to_text(row[0]) + " " + to_text(row[1]);
      row.erase(row.begin());
    }
    row.resize(width);
  }
  result.columns.resize(width);
  const bool whole_rows = target == nullptr && candidate.plan->aggregate == Aggregate::none &&
                          result.columns[0].name != "answer";
  return !whole_rows && score(gold, result) == 1;
}

Example example_of(const Item& item, const Profile& profile, Database& database,
                   const Weights& weights, const TrialRunner& run) {
  const auto grounding = ground(profile, database, item.question);
  add_text_steps(*grounding, database);
  auto gold = item.gold;
  const auto label = item.kind.starts_with("text_") ? to_text(gold.rows.at(0).at(0)) : "";
  const auto readers = readers_in(label);
  if (!label.empty()) gold.rows = run(label).value_or(Rows{}).rows;
  Example example{.item = &item};
  for (auto& candidate : find_candidates(*grounding, weights, run, candidates_per_question, true)) {
    if (!candidate.result) candidate.result = run(candidate.sql);
    if (!candidate.result) continue;
    const bool right = gold.answerable
                           ? readers_in(candidate.sql) == readers && gives_gold(candidate, gold)
                           : candidate.finds_nothing();
    example.choices.push_back({std::move(candidate.sql), std::move(candidate.features), right});
  }
  Choice doubt{.right =
                   !item.gold.answerable || std::ranges::none_of(example.choices, &Choice::right)};
  Scorecard card(weights, &doubt.features);
  score_doubt(*grounding, card);
  example.choices.push_back(std::move(doubt));
  return example;
}

}  // namespace

std::vector<Example> collect_examples(const std::vector<Item>& items, const Weights& weights,
                                      ResultCache& cache) {
  std::map<std::string, std::vector<const Item*>> by_tables;
  for (const auto& item : items) by_tables[join(item.tables, " ")].push_back(&item);
  const TempDir scratch;
  Control control;
  std::vector<Example> examples;
  for (const auto& [tables, questions] : by_tables) {
    auto catalog = load_catalog(questions.front()->sources(), {}, scratch.path(), control);
    install_macros(*catalog.database);
    catalog.database->query(stand_ins);
    const auto profile = make_profile(catalog);
    const TrialRunner remembering =
        [&, run = trial_runner(*catalog.database)](const std::string& sql) {
          const auto [entry, is_new] = cache.try_emplace(tables + sql);
          if (is_new) entry->second = run(sql);
          return entry->second;
        };
    for (const auto* item : questions)
      examples.push_back(example_of(*item, profile, *catalog.database, weights, remembering));
  }
  return examples;
}

}  // namespace rowsight

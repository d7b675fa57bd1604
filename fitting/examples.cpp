#include "examples.h"

#include <algorithm>

#include "planner/candidates.h"
#include "query/macros.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t candidates_per_question = 32;

Example example_of(const Item& item, const Profile& profile, Database& database,
                   const Weights& weights, const TrialRunner& run) {
  const auto grounding = ground(profile, database, item.question);
  Example example{.item = &item};
  for (auto& candidate : find_candidates(*grounding, weights, run, candidates_per_question, true)) {
    const bool right =
        item.gold.answerable ? score(item.gold, *candidate.result) == 1 : candidate.finds_nothing();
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

#include "planner/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "planner/enumerate.h"

namespace rowsight {
namespace {

std::string cell_key(const Value& cell) {
  const auto number = to_number(cell);
  return number ? fmt::format("{:.11g}", *number) : to_text(cell);
}

/// NULL, or what a division by zero gives.
bool undefined(const Value& cell) {
  return is_null(cell) || !std::isfinite(to_number(cell).value_or(0));
}

/// Names are listed once each. Amounts may repeat, unless that is all they do.
bool wants_distinct(const Plan& plan, const std::optional<Rows>& result) {
  if ((plan.shape != Shape::list && plan.shape != Shape::top) || plan.target == nullptr)
    return false;
  if (plan.shape == Shape::top && (plan.measure == nullptr || plan.last_rank > plan.first_rank))
    return false;
  if (!result) return !plan.target->amount();
  std::set<std::string> different;
  for (const auto& row : result->rows)
    different.insert(cell_key(row.front()) + '\t' + cell_key(row.back()));
  const bool cut = result->rows.size() == trial_rows;
  if (plan.target->amount()) return different.size() == 1 && result->rows.size() > 1;
  return cut || different.size() < result->rows.size();
}

/// The rows that the plan's ordinary conditions leave for the model: how many, and a checksum.
std::pair<double, std::string> rows_to_read(const Plan& plan, const Grounding& grounding,
                                            const TrialRunner& run) {
  const auto fields = plan.fields();
  const auto* text = *std::ranges::find(fields, Kind::prose, &Field::kind);
  const auto checksum = derive(*text, "checksum", Kind::number, "hash({0})", "");
  Plan probe{.shape = Shape::total, .table = plan.table, .where = plan.where};
  std::erase_if(probe.where, [](const Condition* condition) { return condition->kind == "text"; });
  const auto total = [&](Aggregate aggregate, const Field* measure) {
    std::tie(probe.aggregate, probe.measure) = std::pair(aggregate, measure);
    const auto found = run(plan_sql(probe, grounding, SqlStyle::exact));
    return found ? found->rows.at(0).at(0) : Value();
  };
  return {to_number(total(Aggregate::count, nullptr)).value_or(0),
          to_text(total(Aggregate::sum, &checksum))};
}

/// Counting the values of a key is counting rows, which is easier to read.
Plan simplified(Plan plan, const Profile& profile) {
  const auto* counted = plan.aggregate == Aggregate::distinct ? plan.measure : nullptr;
  if (counted != nullptr && counted->plain() && counted->table == plan.table &&
      counted->column->distinct == profile.tables[plan.table].rows &&
      profile.tables[plan.table].rows <= most_rows_counted_exactly)
    std::tie(plan.aggregate, plan.measure) = std::pair(Aggregate::count, nullptr);
  return plan;
}

/// Plans that do the same to the same rows will agree, however they pick those rows.
std::string work_of(Plan plan, const Grounding& grounding, const std::string& rows_checksum) {
  std::erase_if(plan.where, [](const Condition* condition) { return condition->kind != "text"; });

  return plan_sql(plan, grounding, SqlStyle::sketch) + rows_checksum;
}

}  // namespace

bool Candidate::finds_nothing() const {
  return result && (result->rows.empty() ||
                    (result->rows.size() == 1 && std::ranges::all_of(result->rows[0], undefined)));
}

std::string Candidate::outcome() const {
  if (!result) return work;
  if (finds_nothing()) return "";
  // Elsewhere, further columns only show why a row was chosen.
  const bool pairs = !plan || plan->shape == Shape::breakdown || plan->second_target != nullptr;
  std::multiset<std::string> rows;
  for (const auto& row : result->rows)
    rows.insert(cell_key(row.front()) + (pairs && row.size() > 1 && result->rows.size() > 1
                                             ? "\t" + cell_key(row.back())
                                             : ""));
  std::string key;
  for (const auto& row : rows) key += row + '\n';
  return key;
}

TrialRunner trial_runner(Database& database) {
  return [&database](const std::string& sql) -> std::optional<Rows> {
    try {
      return database.query(fmt::format("FROM ({}) LIMIT {}", sql, trial_rows));
    } catch (const SqlError&) {
      return std::nullopt;
    }
  };
}

std::vector<Candidate> find_candidates(const Grounding& grounding, const Weights& weights,
                                       const TrialRunner& run, std::size_t most,
                                       bool list_features) {
  // A result moves a score by a few points, so a plan that trails by more is not worth running.
  constexpr double hopeless = 12;
  std::vector<Candidate> candidates;
  std::set<std::string> tried;
  for (const auto& [scored, score] : enumerate_plans(grounding, weights, 2 * most)) {
    if (candidates.size() == most ||
        (!list_features && !candidates.empty() && score < candidates[0].score - hopeless))
      break;
    auto plan = simplified(scored, grounding.profile);
    Candidate candidate{.sql = plan_sql(plan, grounding, SqlStyle::exact)};
    if (!tried.insert(candidate.sql).second) continue;
    const bool runs = !plan.reads_text();
    if (runs) candidate.result = run(candidate.sql);
    if (wants_distinct(plan, candidate.result)) {
      plan.distinct = true;
      candidate.sql = plan_sql(plan, grounding, SqlStyle::exact);
      if (candidate.result) candidate.result = run(candidate.sql);
    }
    if (runs && !candidate.result) continue;
    Scorecard card(weights, list_features ? &candidate.features : nullptr);
    candidate.coverage = score_plan(scored, grounding, card);
    if (runs) {
      score_result(scored, *candidate.result, grounding, card);
    } else {
      const auto [rows, checksum] = rows_to_read(plan, grounding, run);
      score_reading_load(plan, rows, card);
      candidate.work = work_of(plan, grounding, checksum);
    }
    candidate.score = card.total();
    candidate.plan = std::move(plan);
    candidates.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
  return candidates;
}

void score_doubt(const Grounding& grounding, Scorecard& card) {
  card.add({"doubt"});
  card.add({"doubt", grounding.question.claim ? "claim" : grounding.question.asks});
  card.add({"doubt words"}, static_cast<double>(grounding.question.words.size()) / 10);
  for (const auto& use : grounding.uses) card.add({"doubt word", use.kind});
}

}  // namespace rowsight

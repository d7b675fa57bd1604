#include "query/bounds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "query/ai_functions.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr auto no_bounds = " No bounds can be given.";

std::string in_short(const Rows& result) {
  constexpr std::size_t most_rows = 3;
  if (result.rows.empty()) return "no rows";
  if (result.rows.size() > most_rows) return fmt::format("{} rows", result.rows.size());
  std::vector<std::string> rows;
  for (const auto& row : result.rows) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const auto& cell : row)
      cells.push_back(is_null(cell) ? "NULL" : abbreviate(to_text(cell), 40));
    rows.push_back(cells.size() == 1 ? cells[0] : "(" + abbreviate(join(cells, ", "), 100) + ")");
  }
  return join(rows, ", ");
}

/// Whether the query is `SELECT count(*)` with all its readings directly in the WHERE clause.
bool is_plain_count(const Node& query) {
  if (!is_block(query) || query["select_list"].size() != 1 || !query["group_expressions"].empty() ||
      function_name(query["select_list"][0]) != "count_star")
    return false;
  int elsewhere = 0;
  walk(query, [&](const Node& node) { elsewhere += is_ai_call(node) ? 1 : 0; });
  walk_shallow(query["where_clause"],
               [&](const Node& node) { elsewhere -= is_ai_call(node) ? 1 : 0; });
  return elsewhere == 0;
}

/// The query with each condition that rests on an unknown reading taken as `outcome`.
Node assuming(Node query, bool outcome, const AiCalls& calls, Parser& parser) {
  auto conditions = conjuncts(query["where_clause"]);
  for (auto& condition : conditions) {
    if (!calls.needs_reading(condition)) continue;
    walk(Node(condition), [&](const Node& call) {
      if (!is_ai_call(call)) return;
      Node unknown = call;
      unknown["function_name"] = fmt::format("{}unknown_{}", internal_prefix, function_name(call));
      condition =
          parser.expression("CASE WHEN $1 THEN $2 ELSE $3 END",
                            {unknown, parser.expression(outcome ? "true" : "false"), condition});
    });
  }
  query["where_clause"] = conjunction(std::move(conditions));
  return query;
}

/// Whether a wrong guess for one row changes the count by one at most. A question that is asked in
/// two places may reuse a guess for rows that its guarantee did not weigh.
bool counts_each_guess_once(const Node& query) {
  std::set<std::optional<ReadTask>> tasks;
  return is_plain_count(query) && !contains(query, [&](const Node& node) {
           return is_type(node, "JOIN") ||
                  (is_ai_call(node) && !tasks.insert(literal_task(node)).second);
         });
}

class Bounds {
 public:
  Bounds(const Node& query, const AiCalls& calls, Readings& readings, Parser& parser,
         const Probe& probe)
      : query_(query), calls_(calls), readings_(readings), parser_(parser), probe_(probe) {}

  /// A sentence on what the result could be, if there is one to give.
  std::string sentence(std::optional<std::int64_t> most_wrong) {
    std::string text;
    try {
      if (most_wrong ? counts_each_guess_once(query_) : is_plain_count(query_)) {
        text = of_count(most_wrong);
      } else if (readings_.failed() > 0) {
        text = both_outcomes();
      }
    } catch (const SqlError&) {
      text = no_bounds;
    }
    readings_.assumed_verdict.reset();
    readings_.doubts_guesses = false;
    return text;
  }

 private:
  std::int64_t count_assuming(bool outcome) {
    const auto result = probe_(assuming(query_, outcome, calls_, parser_));
    if (result.rows.empty()) throw SqlError("HAVING or LIMIT leaves no count");
    return std::get<std::int64_t>(result.rows[0][0]);
  }

  std::string of_count(std::optional<std::int64_t> most_wrong) {
    auto least = count_assuming(false);
    auto most = count_assuming(true);
    if (most_wrong) {
      readings_.doubts_guesses = true;
      least = std::max(least - *most_wrong, count_assuming(false));
      most = std::min(most + *most_wrong, count_assuming(true));
    }
    return fmt::format(" The count is between {} and {}.", least, most);
  }

  std::string both_outcomes() {
    if (!contains(query_, [](const Node& node) { return function_name(node) == "ai_filter"; }))
      return no_bounds;
    readings_.assumed_verdict = false;
    const auto none = probe_(query_);
    readings_.assumed_verdict = true;
    const auto all = probe_(query_);
    const auto* change =
        none.rows != all.rows && in_short(none) == in_short(all) ? " with other values" : "";
    return fmt::format(
        " The result is {} if all the unknown verdicts are false, and {}{} if all are true.",
        in_short(none), in_short(all), change);
  }

  const Node& query_;
  const AiCalls& calls_;
  Readings& readings_;
  Parser& parser_;
  const Probe& probe_;
};

std::string failure_notice(const Readings& readings) {
  const auto& failures = readings.failures();
  auto cause =
      std::ranges::max_element(failures, {}, [](auto& entry) { return entry.second; })->first;
  if (cause.ends_with('.')) cause.pop_back();
  return fmt::format("{} of {} readings are unknown and count as NULL ({}{}).", readings.failed(),
                     readings.count(), failures.size() > 1 ? "mostly: " : "", cause);
}

}  // namespace

std::vector<std::string> reading_notices(const Node& query, const AiCalls& calls,
                                         Readings& readings, const Sparing& sparing, Parser& parser,
                                         const Probe& probe) {
  std::vector<std::string> notices;
  if (sparing.most_wrong()) notices.push_back(sparing.guess_notice());
  if (readings.failed() > 0) notices.push_back(failure_notice(readings));
  if (!notices.empty())
    notices.back() += Bounds(query, calls, readings, parser, probe).sentence(sparing.most_wrong());
  if (auto pruning = sparing.pruning_notice()) notices.push_back(std::move(*pruning));
  return notices;
}

}  // namespace rowsight

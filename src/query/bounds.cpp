#include "query/bounds.h"

#include <fmt/format.h>

#include <algorithm>

#include "query/ai_functions.h"
#include "util/text.h"

namespace rowsight {
namespace {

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

std::string bounds(const Node& query, const AiCalls& calls, Readings& readings, Parser& parser,
                   const Probe& probe) {
  if (is_plain_count(query)) {
    return fmt::format(" The count is between {} and {}.",
                       in_short(probe(assuming(query, false, calls, parser))),
                       in_short(probe(assuming(query, true, calls, parser))));
  }
  if (!contains(query, [](const Node& node) { return function_name(node) == "ai_filter"; }))
    return "";
  readings.assumed_verdict = false;
  const auto none = probe(query);
  readings.assumed_verdict = true;
  const auto all = probe(query);
  const auto* change =
      none.rows != all.rows && in_short(none) == in_short(all) ? " with other values" : "";
  return fmt::format(
      " The result is {} if all the unknown verdicts are false, and {}{} if all are true.",
      in_short(none), in_short(all), change);
}

}  // namespace

std::string failure_notice(const Node& query, const AiCalls& calls, Readings& readings,
                           Parser& parser, const Probe& probe) {
  const auto& failures = readings.failures();
  auto cause =
      std::ranges::max_element(failures, {}, [](auto& entry) { return entry.second; })->first;
  if (cause.ends_with('.')) cause.pop_back();
  const auto notice =
      fmt::format("{} of {} readings are unknown and count as NULL ({}{}).", readings.failed(),
                  readings.count(), failures.size() > 1 ? "mostly: " : "", cause);
  std::string range;
  try {
    range = bounds(query, calls, readings, parser, probe);
  } catch (const SqlError&) {
    range = " No bounds can be given.";
  }
  readings.assumed_verdict.reset();
  return notice + range;
}

}  // namespace rowsight

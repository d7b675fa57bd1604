#include "query/support.h"

#include <fmt/format.h>

#include "query/lineage.h"
#include "util/text.h"

namespace rowsight {
namespace {

bool is_zero_or_null(const Node& node) {
  return is_class(node, "CONSTANT") && node["value"].value("value", Node(0)) == 0;
}

/// The condition in `count_if(c)`, `sum(c::INT)` or `sum(CASE WHEN c THEN x ELSE 0 END)`; or null.
Node counted_condition(const Node& call) {
  if (call["children"].empty()) return nullptr;
  const auto name = function_name(call);
  const Node* argument = &call["children"][0];
  if (name == "count_if" || name == "countif" || name == "bool_or") return *argument;
  if (name != "sum" && name != "avg" && name != "count") return nullptr;
  while (is_class(*argument, "CAST")) argument = &(*argument)["child"];
  if (is_class(*argument, "CASE") && (*argument)["case_checks"].size() == 1 &&
      is_zero_or_null((*argument)["else_expr"]))
    return (*argument)["case_checks"][0]["when_expr"];
  const bool is_test = is_class(*argument, "COMPARISON") || is_class(*argument, "CONJUNCTION") ||
                       function_name(*argument) == "ai_filter";
  return is_test && name != "count" ? *argument : nullptr;
}

/// An expression that lists the rows which the aggregate singles out; null if it takes all alike.
Node rows_singled_out(const Node& call, const Node& row, Parser& parser) {
  auto conditions = conjuncts(call["filter"]);
  if (auto counted = counted_condition(call); !counted.is_null()) conditions.push_back(counted);
  const auto name = function_name(call);
  const bool lowest = name == "min" || name == "arg_min" || name == "argmin" || name == "min_by";
  const bool highest = name == "max" || name == "arg_max" || name == "argmax" || name == "max_by";
  const auto& arguments = call["children"];
  const bool is_extreme = (lowest || highest) && arguments.size() == (name.size() == 3 ? 1 : 2);
  if (conditions.empty() && !is_extreme) return nullptr;
  conditions.push_back(parser.expression("true"));
  const auto filter = conjunction(std::move(conditions));
  if (!is_extreme) return parser.expression("list($1) FILTER ($2)", {row, filter});
  return parser.expression(
      fmt::format("list_transform(list_filter(list(struct_pack(r := $1, v := $3)) FILTER ($2), "
                  "lambda pair: pair.v = {}($3) FILTER ($2)), lambda pair: pair.r)",
                  lowest ? "min" : "max"),
      {row, filter, arguments.back()});
}

class Finder {
 public:
  Finder(std::size_t most, Parser& parser, const Probe& probe)
      : most_(most), parser_(parser), probe_(probe) {}

  std::vector<Support> found;

  void add_query(const Node& query) {
    if (field(query, "setop_type").starts_with("UNION") && !has_limit(query)) {
      add_query(query["left"]);
      add_query(query["right"]);
    }
    if (!is_block(query)) return;
    // The rows that were read tell most, so they come first.
    walk_shallow(query["where_clause"], [&](const Node& node) {
      if (is_class(node, "SUBQUERY") && contains(node["subquery"], is_ai_call))
        add_query(node["subquery"]["node"]);
    });
    const auto before = found.size();
    add_block(query);
    if (found.size() > before) return;
    walk_shallow(query["select_list"], [&](const Node& node) {
      if (is_class(node, "SUBQUERY")) add_query(node["subquery"]["node"]);
    });
  }

 private:
  void add_block(Node block) {
    const auto sources = expose_sources(block, parser_);
    std::vector<Node> aggregates;
    walk_shallow(block["select_list"], [&](const Node& node) {
      if (is_aggregate(node)) aggregates.push_back(node);
    });
    const auto origins = select_origins(block, parser_);
    for (std::size_t i = 0; i < origins.size(); ++i) {
      Node own = block;
      own["select_list"].push_back(listed_rows(sources[i], is_grouped(block), aggregates));
      try {
        add_rows(std::move(own), origins[i].table);
      } catch (const SqlError&) {
        continue;  // A correlated subquery, or one that takes too long.
      }
    }
  }

  /// A column that lists the source's rows behind each of the block's rows.
  Node listed_rows(const Origin& source, bool grouped, const std::vector<Node>& aggregates) {
    const auto row = parser_.expression(source.column);
    Node rows;
    for (const auto& call : aggregates) {
      const auto more = rows_singled_out(call, row, parser_);
      if (!more.is_null())
        rows = rows.is_null() ? more : parser_.expression("list_concat($1, $2)", {rows, more});
    }
    if (rows.is_null()) rows = parser_.expression(grouped ? "list($1)" : "[$1]", {row});
    return parser_.expression(
        source.is_list ? "flatten($1) AS rowsight_rows" : "$1 AS rowsight_rows", {rows});
  }

  void add_rows(Node block, std::size_t table) {
    auto query =
        parser_.select_from("SELECT unnest(rowsight_rows) AS r, row_number() OVER () AS place",
                            parser_.subquery(std::move(block), ""));
    query = parser_.select_from(fmt::format("SELECT r, count(*) OVER () WHERE r IS NOT NULL GROUP "
                                            "BY r ORDER BY min(place), r LIMIT {}",
                                            most_),
                                parser_.subquery(std::move(query), ""));
    Support support{.table = table};
    for (const auto& row : probe_(query).rows) {
      support.rows.push_back(std::get<std::int64_t>(row[0]));
      support.count = std::get<std::int64_t>(row[1]);
    }
    found.push_back(std::move(support));
  }

  std::size_t most_;
  Parser& parser_;
  const Probe& probe_;
};

/// DuckDB may break a tie at the LIMIT another way once columns are added. This makes it prefer
/// the rows that the result shows.
void prefer_shown_rows(Node& block, const Rows& result, std::size_t most, Parser& parser) {
  const auto* limit = modifier(block, "LIMIT_MODIFIER");
  if (limit == nullptr || !(*limit)["offset"].is_null() || result.rows.size() > most) return;
  const auto* distinct = modifier(block, "DISTINCT_MODIFIER");
  if (distinct != nullptr && !(*distinct)["distinct_on_targets"].empty()) return;
  const auto* order = modifier(block, "ORDER_MODIFIER");
  if (order == nullptr ? is_row_wise(block) : is_class((*order)["orders"][0]["expression"], "STAR"))
    return;
  const auto& first = block["select_list"][0];
  auto column =
      is_class(first, "STAR") ? parser.expression(sql_name(result.columns[0].name)) : first;
  const bool groups_by_all = block["aggregate_handling"] == "FORCE_AGGREGATES" ||
                             (distinct != nullptr && !is_grouped(block));
  if (groups_by_all && !contains(column, is_aggregate))
    column = parser.expression("any_value($1)", {column});
  std::vector<std::string> shown;
  for (const auto& row : result.rows) shown.push_back(sql_string(to_text(row[0])));
  Node key = parser.query(
      fmt::format("SELECT NOT list_contains([{}], NULL)", join(shown, ", ")))["select_list"][0];
  key["children"][0]["children"][1] = parser.expression("coalesce($1::VARCHAR, '')", {column});
  add_sort_key(block, std::move(key));
}

}  // namespace

std::vector<Support> find_support(const Node& query, const Rows& result, std::size_t most,
                                  Parser& parser, const Probe& probe) {
  if (result.rows.empty()) return {};
  Node own = query;
  if (is_block(own)) prefer_shown_rows(own, result, most, parser);
  Finder finder(most, parser, probe);
  finder.add_query(own);
  return std::move(finder.found);
}

}  // namespace rowsight

#include "query/support.h"

#include <fmt/format.h>

#include <set>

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

/// Whether every row that passes WHERE reaches the result, in no order that evidence should follow.
bool keeps_every_row(const Node& block) {
  if (has_limit(block) || !block["having"].is_null() || !block["qualify"].is_null()) return false;
  return is_grouped(block) || block["modifiers"].empty();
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

  /// Where several mentions of a table share rows, gives the first the count of them all.
  void count_shared_rows_once() {
    std::map<std::size_t, std::vector<std::size_t>> mentions;
    for (std::size_t i = 0; i < found.size(); ++i) mentions[found[i].table].push_back(i);
    for (const auto& [table, places] : mentions) {
      if (places.size() < 2) continue;
      const auto count = distinct_rows(places);
      for (const auto place : places) found[place].count = place == places.front() ? count : 0;
    }
  }

 private:
  std::int64_t distinct_rows(std::span<const std::size_t> places) {
    std::set<std::int64_t> listed;
    bool is_complete = true;
    Node all;
    for (const auto place : places) {
      listed.insert(found[place].rows.begin(), found[place].rows.end());
      is_complete &= found[place].count == std::ssize(found[place].rows);
      all = all.is_null() ? all_rows_[place] : union_of(std::move(all), all_rows_[place]);
    }
    if (is_complete) return std::ssize(listed);
    const auto count = probe_(
        parser_.select_from("SELECT count(DISTINCT r)", parser_.subquery(std::move(all), "")));
    return std::get<std::int64_t>(count.rows.at(0).at(0));
  }

  Node union_of(Node left, Node right) {
    Node both = parser_.query("SELECT 1 UNION ALL SELECT 1");
    both["left"] = std::move(left);
    both["right"] = std::move(right);
    return both;
  }

  void add_block(Node block) {
    const auto sources = expose_sources(block, parser_);
    Node traced = block;
    if (select_origins(traced, parser_).empty()) return;
    for (const auto& source : sources) {
      const auto row = parser_.expression(source.column);
      auto rows = singled_out(block, row);
      if (rows.is_null() && !source.is_list && keeps_every_row(traced) &&
          add_every_row(block, source))
        continue;
      if (rows.is_null())
        rows = parser_.expression(is_grouped(traced) ? "list($1)" : "[$1]", {row});
      if (source.is_list) rows = parser_.expression("flatten($1)", {rows});
      add_listed_rows(traced, rows, source.table);
    }
  }

  /// An expression that lists the rows which the block's aggregates single out; null if none does.
  Node singled_out(const Node& block, const Node& row) {
    Node rows;
    walk_shallow(block["select_list"], [&](const Node& call) {
      const auto more = is_aggregate(call) ? rows_singled_out(call, row, parser_) : Node();
      if (more.is_null()) return;
      rows = rows.is_null() ? more : parser_.expression("list_concat($1, $2)", {rows, more});
    });
    return rows;
  }

  /// The rows that pass FROM and WHERE. On a large table this is far cheaper than listing them.
  bool add_every_row(const Node& block, const Origin& source) {
    const bool repeats = contains(block["from_table"], [](const Node& node) {
      return is_type(node, "JOIN") || (is_block(node) && !is_row_wise(node));
    });
    const auto select = [&](const std::string& columns) {
      auto query = parser_.select_from("SELECT " + columns, block["from_table"]);
      query["where_clause"] = block["where_clause"];
      return query;
    };
    return add_rows(select(fmt::format("unnest(min({0} {1}, {2})), count({0} {1})",
                                       repeats ? "DISTINCT" : "", source.column, most_)),
                    select(source.column + " AS r"), source.table);
  }

  /// `rows` lists the rows behind each of the block's own.
  void add_listed_rows(Node block, const Node& rows, std::size_t table) {
    block["select_list"].push_back(parser_.expression("$1 AS rowsight_rows", {rows}));
    const auto lists = parser_.subquery(std::move(block), "");
    auto placed = parser_.select_from(
        "SELECT unnest(rowsight_rows) AS r, row_number() OVER () AS place", lists);
    add_rows(
        parser_.select_from(fmt::format("SELECT r, count(*) OVER () WHERE r IS NOT NULL GROUP BY r "
                                        "ORDER BY min(place), r LIMIT {}",
                                        most_),
                            parser_.subquery(std::move(placed), "")),
        parser_.select_from("SELECT unnest(rowsight_rows) AS r", lists), table);
  }

  /// `query` gives the first rows, each with the count of all, and `all` every one as `r`. False if
  /// the query fails, as it does in a correlated subquery.
  bool add_rows(const Node& query, Node all, std::size_t table) {
    Support support{.table = table};
    try {
      for (const auto& row : probe_(query).rows) {
        support.rows.push_back(std::get<std::int64_t>(row[0]));
        support.count = std::get<std::int64_t>(row[1]);
      }
    } catch (const SqlError&) {
      return false;
    }
    found.push_back(std::move(support));
    all_rows_.push_back(std::move(all));
    return true;
  }

  std::vector<Node> all_rows_;  ///< One query for each of `found`.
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
  if (modifier(block, "ORDER_MODIFIER") == nullptr && is_row_wise(block)) return;
  const auto& first = block["select_list"][0];
  auto column =
      is_class(first, "STAR") ? parser.expression(sql_name(result.columns[0].name)) : first;
  const bool groups_by_all = block["aggregate_handling"] == "FORCE_AGGREGATES" ||
                             (distinct != nullptr && !is_grouped(block));
  if (groups_by_all && !contains(column, is_aggregate))
    column = parser.expression("any_value($1)", {column});
  std::vector<std::string> shown;
  shown.reserve(result.rows.size());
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
  finder.count_shared_rows_once();
  return std::move(finder.found);
}

}  // namespace rowsight

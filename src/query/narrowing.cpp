#include "query/narrowing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "query/lineage.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The fewest rows by which the search for a LIMIT's rows goes on: a batch still worth a call.
constexpr std::int64_t smallest_step = 2;
/// Up to this many rows DuckDB sorts in one thread, and so breaks ties alike every time.
constexpr std::int64_t one_row_group = 122'880;

/// Whether a row that is taken from the block's sources only takes its own rows from the result.
bool is_transparent(const Node& block) {
  bool windows = false;
  walk_shallow(block, [&](const Node& node) { windows |= is_class(node, "WINDOW"); });
  return is_row_wise(block) && !has_limit(block) && !windows;
}

bool is_inner_join(const Node& item) {
  return item["join_type"] == "INNER" && item["ref_type"] != "ASOF" &&
         item["ref_type"] != "POSITIONAL";
}

/// Calls `visit` with the item and with every item in it that may lose or gain rows without
/// changing what becomes of the other rows. The optional side of an outer join may not.
void for_each_independent(Node& item, const std::function<void(Node&)>& visit) {
  visit(item);
  if (auto* block = inner_block(item); block != nullptr && is_transparent(*block))
    for_each_independent((*block)["from_table"], visit);
  if (!is_type(item, "JOIN")) return;
  const auto type = field(item, "join_type");
  if (is_inner_join(item) || type == "LEFT" || type == "SEMI" || type == "ANTI")
    for_each_independent(item["left"], visit);
  if (is_inner_join(item) || (type == "RIGHT" && item["ref_type"] != "ASOF"))
    for_each_independent(item["right"], visit);
}

/// The origin of which each of the item's rows is one row; empty if there is none.
std::string sole_origin(Node& item) {
  auto* block = inner_block(item);
  if (block == nullptr) return std::string(field(item, "origin"));
  return is_row_wise(*block) ? sole_origin((*block)["from_table"]) : "";
}

/// The items of a block that can be restricted, by origin.
std::map<std::string, Node*> restrictable_items(Node& block) {
  std::map<std::string, Node*> items;
  for_each_independent(block["from_table"], [&](Node& item) {
    if (const auto origin = sole_origin(item); !origin.empty()) items[origin] = &item;
  });
  return items;
}

/// LIMIT plus OFFSET, if both are written as numbers.
std::optional<std::int64_t> rows_wanted(const Node& block) {
  const auto* limit = modifier(block, "LIMIT_MODIFIER");
  if (limit == nullptr || (*limit)["limit"].is_null()) return std::nullopt;
  std::int64_t rows = 0;
  for (const auto* part : {"limit", "offset"}) {
    const auto& number = (*limit)[part];
    if (number.is_null()) continue;
    if (!is_class(number, "CONSTANT") || number["value"]["type"]["id"] != "INTEGER")
      return std::nullopt;
    rows += number["value"]["value"].get<std::int64_t>();
  }
  return rows;
}

void set_limit(Node& block, std::int64_t count, Parser& parser) {
  remove_modifier(block, "LIMIT_MODIFIER");
  block["modifiers"].push_back(
      parser.query(fmt::format("SELECT 1 LIMIT {}", count))["modifiers"][0]);
}

/// What a sort key stands for: a position gives that column, and ALL every column.
Node sort_expression(const Node& key, const Node& block) {
  const auto& columns = block["select_list"];
  if (!is_class(key, "CONSTANT")) return is_class(key, "STAR") ? columns : key;
  const auto position = key["value"].value("value", Node());
  const bool has_star = contains(columns, [](const Node& node) { return is_class(node, "STAR"); });
  if (has_star || !position.is_number_unsigned() || position == 0 || position > columns.size())
    return columns;
  return columns[position.get<std::size_t>() - 1];
}

class Narrower {
 public:
  Narrower(const AiCalls& calls, std::span<const Table> tables, Parser& parser, const Probe& probe)
      : calls_(calls), tables_(tables), parser_(parser), probe_(probe) {}

  void narrow(Node& node) {
    if (!node.is_structured() || !contains(node, is_ai_call)) return;
    if (field(node, "subquery_type") == "EXISTS") return narrow_exists(node["subquery"]["node"]);
    const bool suitable = is_block(node) && is_repeatable(node);
    if (suitable) attempt(node, &Narrower::narrow_in_lists);
    for (auto& child : node) narrow(child);
    if (suitable) attempt(node, &Narrower::narrow_by_conditions);
    if (suitable) attempt(node, &Narrower::narrow_by_limit);
  }

 private:
  /// Row numbers, one for each origin of a block.
  using Tuple = std::vector<std::int64_t>;

  void attempt(Node& block, void (Narrower::*step)(Node&)) {
    const Node before = block;
    try {
      (this->*step)(block);
    } catch (const SqlError&) {
      block = before;
    }
  }

  /// One row settles EXISTS.
  void narrow_exists(Node& query) {
    if (!has_limit(query)) set_limit(query, 1, parser_);
    narrow(query);
  }

  /// Whether the subqueries surely give a probe the same rows as they give the query.
  [[nodiscard]] bool is_repeatable(const Node& block) const {
    const auto is_large = [&](const Node& node) {
      return node.contains("origin") && tables_[node["table"]].rows > one_row_group;
    };
    const bool large = contains(block, is_large);
    return !contains(block, [&](const Node& node) {
      if (&node == &block || !node.contains("modifiers")) return false;
      if (is_random(node)) return true;
      if (!is_block(node) || !is_row_wise(node)) return has_limit(node);
      const bool unordered =
          modifier(node, "ORDER_MODIFIER") == nullptr && !is_type(node["from_table"], "JOIN");
      return large && !is_transparent(node) && !(has_limit(node) && unordered);
    });
  }

  [[nodiscard]] Node ordinary_part(const Node& condition) const {
    auto parts = conjuncts(condition);
    std::erase_if(parts, [&](const Node& part) { return calls_.needs_reading(part); });
    return conjunction(std::move(parts));
  }

  /// The block without the conditions that need reading, which gives at least the block's rows.
  Node relaxed(Node block) {
    block["where_clause"] = ordinary_part(block["where_clause"]);
    for_each_independent(block["from_table"], [&](Node& item) {
      if (auto* inner = inner_block(item); inner != nullptr && is_transparent(*inner))
        (*inner)["where_clause"] = ordinary_part((*inner)["where_clause"]);
      if (!is_type(item, "JOIN") || !is_inner_join(item) || item["condition"].is_null()) return;
      item["condition"] = ordinary_part(item["condition"]);
      if (item["condition"].is_null()) item["condition"] = parser_.expression("true");
    });
    return block;
  }

  /// Selects `column` from the rows that the block's joins and ordinary conditions leave.
  Node candidates(const Node& block, const Node& column) {
    const Node loose = relaxed(block);
    Node query = parser_.expression("(SELECT DISTINCT $1)", {column})["subquery"]["node"];
    query["from_table"] = loose["from_table"];
    query["where_clause"] = loose["where_clause"];
    // The conditions may use the names that the select list gives.
    for (const auto& named : block["select_list"]) {
      const auto alias = ascii_lower(field(named, "alias"));
      const auto uses = [&](const Node& node) { return column_name(node) == alias; };
      if (!alias.empty() && contains(loose["where_clause"], uses) && !contains(named, is_aggregate))
        query["select_list"].push_back(named);
    }
    return query;
  }

  /// In `x IN (SELECT y ... ai_filter ...)`, only rows whose y is some candidate's x matter.
  void narrow_in_lists(Node& block) {
    if (contains(block["from_table"], is_ai_call)) return;
    auto conditions = conjuncts(block["where_clause"]);
    for (auto& test : conditions) {
      if (field(test, "subquery_type") != "ANY" || test["comparison_type"] != "COMPARE_EQUAL")
        continue;
      Node* list = inner_block(test);
      if (list == nullptr || !contains(*list, is_ai_call) || !is_transparent(*list)) continue;
      const Node member = (*list)["select_list"][0];
      if (column_name(member).empty() || calls_.needs_reading(member) ||
          calls_.needs_reading(test["child"]))
        continue;
      Node wanted = parser_.expression("$1 IN (SELECT 1)", {member});
      wanted["subquery"]["node"] = candidates(block, test["child"]);
      if (wanted["subquery"]["node"]["select_list"].size() > 1) continue;
      // Had it names from an outer block, they might mean something else inside the list.
      probe_(parser_.select_from("SELECT 1 LIMIT 0",
                                 parser_.subquery(wanted["subquery"]["node"], "")));
      auto own = conjuncts((*list)["where_clause"]);
      own.push_back(std::move(wanted));
      (*list)["where_clause"] = conjunction(std::move(own));
    }
    block["where_clause"] = conjunction(std::move(conditions));
  }

  /// DuckDB would read each side of a join, and each subquery, before it knows what is left of it.
  void narrow_by_conditions(Node& block) {
    auto& from = block["from_table"];
    if (!is_type(from, "JOIN") && !contains(from, is_ai_call)) return;
    Node traced = block;
    expose_sources(traced, parser_);
    for (const auto& [origin, item] : restrictable_items(block)) {
      std::vector<std::int64_t> rows;
      for (const auto& row : probe_(candidates(traced, parser_.expression(origin))).rows)
        rows.push_back(std::get<std::int64_t>(row[0]));
      restrict_rows(*item, origin, rows);
    }
    if (!calls_.needs_reading(block["where_clause"])) return;
    for_each_independent(from, [&](Node& item) {
      if (auto* inner = inner_block(item); inner != nullptr && contains(*inner, is_ai_call))
        fence(*inner);
    });
  }

  /// The origins of the block's first `count` rows. Ties go to the row that is first in its file.
  std::vector<Tuple> first_rows(Node block, std::span<const std::string> origins,
                                std::int64_t count) {
    select_origins(block, parser_);
    if (modifier(block, "ORDER_MODIFIER") != nullptr)
      for (const auto& origin : origins) add_sort_key(block, parser_.expression(origin));
    set_limit(block, count, parser_);
    const auto query = parser_.select_from("SELECT " + join(origins, ", "),
                                           parser_.subquery(std::move(block), ""));
    std::vector<Tuple> tuples;
    for (const auto& row : probe_(query).rows) {
      auto& tuple = tuples.emplace_back();
      for (const auto& number : row) tuple.push_back(std::get<std::int64_t>(number));
    }
    return tuples;
  }

  static Node restricted_to(Node block, std::span<const Tuple> tuples) {
    std::size_t place = 0;
    for (const auto& [origin, item] : restrictable_items(block)) {
      std::vector<std::int64_t> rows;
      for (const auto& tuple : tuples) rows.push_back(tuple[place]);
      restrict_rows(*item, origin, rows);
      ++place;
    }
    return block;
  }

  /// Whether the block's first candidates can be told without reading, each by its own origins.
  bool has_ordinary_order(Node& block) const {
    const auto* order = modifier(block, "ORDER_MODIFIER");
    if (order == nullptr) return true;
    for (const auto& key : (*order)["orders"])
      if (calls_.needs_reading(sort_expression(key["expression"], block))) return false;
    std::size_t joins = 0;
    walk(block["from_table"], [&](const Node& node) { joins += is_type(node, "JOIN") ? 1 : 0; });
    return restrictable_items(block).size() == joins + 1;
  }

  /// Tries ever more of the candidates, in the block's order, until enough of them pass.
  std::vector<Tuple> search(const Node& block, std::span<const std::string> origins,
                            std::int64_t wanted) {
    const Node loose = relaxed(block);
    const bool ordered = modifier(block, "ORDER_MODIFIER") != nullptr;
    for (std::int64_t count = wanted;;) {
      const auto tried = first_rows(loose, origins, count);
      auto passed = first_rows(restricted_to(block, tried), origins, wanted);
      if (std::ssize(tried) < count) return passed;
      // A join also pairs the tried rows anew, and better pairs than those may be yet to come.
      const std::set<Tuple> in_order(tried.begin(), tried.end());
      if (ordered)
        std::erase_if(passed, [&](const Tuple& tuple) { return !in_order.contains(tuple); });
      if (std::ssize(passed) == wanted) return passed;
      count += std::max({wanted - std::ssize(passed), smallest_step, count / 10});
    }
  }

  void narrow_by_limit(Node& block) {
    const auto wanted = rows_wanted(block);
    if (!wanted) return;
    Node unlimited = block;
    remove_modifier(unlimited, "LIMIT_MODIFIER");
    std::vector<std::string> origins;
    for (const auto& [origin, item] : restrictable_items(block)) origins.push_back(origin);
    if (origins.empty() || !is_transparent(unlimited)) return;
    block = restricted_to(block, has_ordinary_order(block) ? search(block, origins, *wanted)
                                                           : first_rows(block, origins, *wanted));
  }

  const AiCalls& calls_;
  std::span<const Table> tables_;
  Parser& parser_;
  const Probe& probe_;
};

}  // namespace

void narrow(Node& query, const AiCalls& calls, std::span<const Table> tables, Parser& parser,
            const Probe& probe) {
  Narrower(calls, tables, parser, probe).narrow(query);
}

}  // namespace rowsight

#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "table/database.h"

namespace rowsight {

/// Part of a syntax tree, as DuckDB's `json_serialize_sql` gives it. A *block* is one SELECT with
/// its clauses, and an *item* is what stands in a FROM clause: a table, a subquery or a join.
using Node = nlohmann::json;

/// Turns SQL into trees and back. Binds and runs nothing.
class Parser {
 public:
  explicit Parser(Database& database) : database_(database) {}

  /// Throws `SqlError` unless the text is exactly one SELECT.
  Node query(const std::string& sql);
  /// The pattern's tree, with `arguments` in place of $1, $2 and so on.
  Node expression(const std::string& pattern, const std::vector<Node>& arguments = {});
  /// An item that reads the block's result.
  Node subquery(Node block, const std::string& alias);
  /// The pattern is a query without FROM, which gets `item` as its source.
  Node select_from(const std::string& pattern, Node item);
  std::string sql(Node query);

 private:
  Database& database_;
  std::map<std::string, Node> patterns_;
};

/// The node's text under `key`; empty when there is none.
std::string_view field(const Node& node, const char* key);
bool is_type(const Node& node, std::string_view type);
bool is_class(const Node& node, std::string_view expression_class);
bool is_block(const Node& node);
/// In lower case; empty unless the node calls a function.
std::string function_name(const Node& node);
/// In lower case and without its table; empty unless the node names a column.
std::string column_name(const Node& node);
/// The name by which a block refers to the item, in lower case.
std::string item_name(const Node& item);
/// Null unless the node is a string literal.
const std::string* string_literal(const Node& node);

/// Calls `visit` with the node and then with every node below it.
void walk(const Node& node, const std::function<void(const Node&)>& visit);
/// As `walk`, but enters no subquery.
void walk_shallow(const Node& node, const std::function<void(const Node&)>& visit);
/// Calls `change` with every node, innermost first. What it puts in is not visited.
void rewrite(Node& node, const std::function<void(Node&)>& change);
bool contains(const Node& node, const std::function<bool(const Node&)>& matches);
/// Replaces an expression and keeps its alias.
void replace(Node& expression, Node replacement);

/// The conditions that AND joins; none for a clause that is absent.
std::vector<Node> conjuncts(const Node& condition);
/// The conditions joined by AND; an absent clause for none.
Node conjunction(std::vector<Node> conditions);

/// The block's ORDER_MODIFIER, LIMIT_MODIFIER or DISTINCT_MODIFIER; null when it has none.
const Node* modifier(const Node& block, std::string_view type);
void remove_modifier(Node& block, std::string_view type);
bool has_limit(const Node& block);
/// Adds a last sort key, and an ORDER BY if there is none. ORDER BY ALL, which takes no other key,
/// stays as it is.
void add_sort_key(Node& block, Node key);
/// Whether the node calls one of the common aggregate functions. A block with a rarer one is taken
/// for ungrouped, and what is then derived from it fails to bind.
bool is_aggregate(const Node& node);
bool is_grouped(const Node& block);

}  // namespace rowsight

#include "query/syntax.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

[[noreturn]] void refuse_statement() {
  throw SqlError(
      "Only one SELECT is accepted, since rowsight never changes tables, files or settings (a "
      "PIVOT needs its IN list).");
}

}  // namespace

Node Parser::query(const std::string& sql) {
  const auto text =
      to_text(database_.scalar(fmt::format("SELECT json_serialize_sql({})", sql_string(sql))));
  auto parsed = Node::parse(text, nullptr, false);
  if (parsed.is_discarded()) throw SqlError("A number in the query is too large; correct it.");
  if (field(parsed, "error_type") == "parser") {
    throw SqlError(fmt::format(
        "The query is not valid SQL ({}); correct it, or use `ask` for a question in plain words.",
        abbreviate(field(parsed, "error_message"), 200)));
  }
  if (parsed["statements"].size() != 1) refuse_statement();
  return std::move(parsed["statements"][0]["node"]);
}

Node Parser::expression(const std::string& pattern, const std::vector<Node>& arguments) {
  if (!patterns_.contains(pattern))
    patterns_[pattern] = query("SELECT " + pattern)["select_list"][0];
  Node tree = patterns_[pattern];
  rewrite(tree, [&](Node& node) {
    if (!is_class(node, "PARAMETER")) return;
    replace(node, arguments.at(std::stoul(std::string(field(node, "identifier"))) - 1));
  });
  return tree;
}

Node Parser::subquery(Node block, const std::string& alias) {
  Node item = expression("(FROM (SELECT 1))")["subquery"]["node"]["from_table"];
  item["subquery"]["node"] = std::move(block);
  item["alias"] = alias;
  return item;
}

Node Parser::select_from(const std::string& pattern, Node item) {
  Node block = query(pattern);
  block["from_table"] = std::move(item);
  return block;
}

std::string Parser::sql(Node query) {
  // DuckDB writes the DOUBLE 1e3 as 1000.0, which would come back as a DECIMAL.
  rewrite(query, [&](Node& node) {
    if (is_class(node, "CONSTANT") && node["value"]["type"]["id"] == "DOUBLE")
      replace(node, expression("$1::VARCHAR::DOUBLE", {node}));
  });
  Node statements;
  statements["statements"][0]["node"] = std::move(query);
  return to_text(database_.scalar(
      fmt::format("SELECT json_deserialize_sql({})", sql_string(statements.dump()))));
}

std::string_view field(const Node& node, const char* key) {
  const auto found = node.find(key);
  if (found == node.end() || !found->is_string()) return {};
  return found->get_ref<const std::string&>();
}

bool is_type(const Node& node, std::string_view type) { return field(node, "type") == type; }

bool is_class(const Node& node, std::string_view expression_class) {
  return field(node, "class") == expression_class;
}

bool is_block(const Node& node) { return is_type(node, "SELECT_NODE"); }

std::string function_name(const Node& node) { return ascii_lower(field(node, "function_name")); }

std::string column_name(const Node& node) {
  if (!is_class(node, "COLUMN_REF")) return {};
  return ascii_lower(node["column_names"].back().get<std::string>());
}

std::string item_name(const Node& item) {
  return ascii_lower(field(item, field(item, "alias").empty() ? "table_name" : "alias"));
}

const std::string* string_literal(const Node& node) {
  if (!is_class(node, "CONSTANT") || !node["value"].contains("value")) return nullptr;
  return node["value"]["value"].get_ptr<const std::string*>();
}

void walk(const Node& node, const std::function<void(const Node&)>& visit) {
  if (!node.is_structured()) return;
  if (node.is_object()) visit(node);
  for (const auto& child : node) walk(child, visit);
}

void walk_shallow(const Node& node, const std::function<void(const Node&)>& visit) {
  if (!node.is_structured() || node.contains("node")) return;
  if (node.is_object()) visit(node);
  for (const auto& child : node) walk_shallow(child, visit);
}

void rewrite(Node& node, const std::function<void(Node&)>& change) {
  if (!node.is_structured()) return;
  for (auto& child : node) rewrite(child, change);
  if (node.is_object()) change(node);
}

bool contains(const Node& node, const std::function<bool(const Node&)>& matches) {
  if (!node.is_structured()) return false;
  return (node.is_object() && matches(node)) ||
         std::any_of(node.begin(), node.end(),
                     [&](const Node& child) { return contains(child, matches); });
}

void replace(Node& expression, Node replacement) {
  replacement["alias"] = expression["alias"];
  expression = std::move(replacement);
}

std::vector<Node> conjuncts(const Node& condition) {
  std::vector<Node> all;
  if (is_type(condition, "CONJUNCTION_AND")) {
    for (const auto& child : condition["children"])
      std::ranges::move(conjuncts(child), std::back_inserter(all));
  } else if (!condition.is_null()) {
    all.push_back(condition);
  }
  return all;
}

Node conjunction(std::vector<Node> conditions) {
  if (conditions.empty()) return nullptr;
  if (conditions.size() == 1) return std::move(conditions.front());
  return {{"class", "CONJUNCTION"},
          {"type", "CONJUNCTION_AND"},
          {"alias", ""},
          {"children", std::move(conditions)}};
}

const Node* modifier(const Node& block, std::string_view type) {
  for (const auto& candidate : block["modifiers"])
    if (is_type(candidate, type)) return &candidate;
  return nullptr;
}

void remove_modifier(Node& block, std::string_view type) {
  std::erase_if(block["modifiers"].get_ref<Node::array_t&>(),
                [&](const Node& candidate) { return is_type(candidate, type); });
}

bool has_limit(const Node& block) {
  return modifier(block, "LIMIT_MODIFIER") != nullptr ||
         modifier(block, "LIMIT_PERCENT_MODIFIER") != nullptr;
}

void add_sort_key(Node& block, Node key) {
  auto& modifiers = block["modifiers"].get_ref<Node::array_t&>();
  auto order = std::ranges::find_if(
      modifiers, [](const Node& other) { return !is_type(other, "DISTINCT_MODIFIER"); });
  if (order == modifiers.end() || !is_type(*order, "ORDER_MODIFIER"))
    order = modifiers.insert(order, Node{{"type", "ORDER_MODIFIER"}});
  auto& keys = (*order)["orders"];
  if (keys.size() == 1 && is_class(keys[0]["expression"], "STAR")) return;
  keys.push_back(
      {{"type", "ASCENDING"}, {"null_order", "ORDER_DEFAULT"}, {"expression", std::move(key)}});
}

bool is_aggregate(const Node& node) {
  constexpr std::string_view names =
      " any_value approx_count_distinct approx_quantile arg_max arg_min argmax argmin array_agg avg"
      " bool_and bool_or corr count count_if count_star countif covar_pop covar_samp first"
      " group_concat histogram last list listagg mad max max_by mean median min min_by mode product"
      " quantile quantile_cont quantile_disc regr_intercept regr_r2 regr_slope stddev stddev_pop"
      " stddev_samp string_agg sum var_pop var_samp variance ";
  return is_class(node, "FUNCTION") &&
         names.find(" " + function_name(node) + " ") != std::string_view::npos;
}

bool is_grouped(const Node& block) {
  bool grouped = !block["group_expressions"].empty() || !block["having"].is_null() ||
                 block["aggregate_handling"] == "FORCE_AGGREGATES";
  walk_shallow(block["select_list"], [&](const Node& node) { grouped |= is_aggregate(node); });
  return grouped;
}

}  // namespace rowsight

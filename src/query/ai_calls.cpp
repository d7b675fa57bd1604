#include "query/ai_calls.h"

#include <algorithm>
#include <array>

#include "query/ai_functions.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The same aggregate or window call, of another function and argument.
Node recast(Node call, const char* function, Node argument) {
  call["function_name"] = function;
  call["children"] = Node::array({std::move(argument)});
  return call;
}

Node expand_summary(const Node& call, Parser& parser) {
  const auto& instruction = call["children"][1];
  const bool ordered =
      !(is_class(call, "WINDOW") ? call["arg_orders"] : call["order_bys"]["orders"]).empty();
  const auto texts = recast(call, "list", call["children"][0]);
  return parser.expression(
      ordered ? "rowsight_summary($1, $2)" : "rowsight_summary(list_sort($1), $2)",
      {texts,
       string_literal(instruction) != nullptr ? instruction : recast(call, "min", instruction)});
}

}  // namespace

bool expand_summaries(Node& query, Parser& parser) {
  const auto is_summary = [](const Node& node) { return function_name(node) == "ai_summarize"; };
  if (!contains(query, is_summary)) return false;
  // Columns keep the names that DuckDB would have given them.
  rewrite(query, [&](Node& block) {
    if (!is_block(block)) return;
    for (auto& column : block["select_list"]) {
      if (!field(column, "alias").empty() || !contains(column, is_summary)) continue;
      const auto alone = parser.expression("(SELECT $1)", {column})["subquery"]["node"];
      column["alias"] = parser.sql(alone).substr(std::string_view("SELECT ").size());
    }
  });
  rewrite(query, [&](Node& node) {
    if (is_summary(node)) replace(node, expand_summary(node, parser));
  });
  return true;
}

bool is_ai_call(const Node& node) {
  const auto name = function_name(node);
  return read_kind(name) || name == "rowsight_summary";
}

std::optional<ReadTask> literal_task(const Node& call) {
  const auto kind = read_kind(function_name(call));
  if (!kind) return std::nullopt;
  const auto& argument = call["children"][1];
  if (const auto* question = string_literal(argument)) return ReadTask{*kind, *question};
  if (function_name(argument) != "list_value") return std::nullopt;
  ReadTask task{.kind = *kind};
  for (const auto& item : argument["children"]) {
    if (string_literal(item) == nullptr) return std::nullopt;
    task.labels.push_back(*string_literal(item));
  }
  return task;
}

AiCalls::AiCalls(const Node& query) {
  add_calls(query, nullptr);
  for (std::size_t before = -1; before != names_.size();) {
    before = names_.size();
    add_names(query);
  }
}

/// A name from `select_list` stands for the calls in its expression.
void AiCalls::add_calls(const Node& node, const Node* select_list) {
  static constexpr std::array first_parts = {
      "cte_map",   "from_table", "where_clause", "group_expressions", "having",    "qualify",
      "modifiers", "left",       "right",        "case_checks",       "when_expr", "filter"};
  if (node.is_array())
    for (const auto& child : node) add_calls(child, select_list);
  if (!node.is_object()) return;
  if (is_block(node)) select_list = &node["select_list"];
  if (const auto name = column_name(node); !name.empty() && select_list != nullptr) {
    for (const auto& column : *select_list)
      if (ascii_lower(field(column, "alias")) == name) add_calls(column, nullptr);
  }
  for (const auto* part : first_parts)
    if (node.contains(part)) add_calls(node[part], select_list);
  for (const auto& [part, child] : node.items())
    if (std::ranges::find(first_parts, part) == first_parts.end()) add_calls(child, select_list);
  if (is_ai_call(node)) calls_.push_back({read_kind(function_name(node)), literal_task(node)});
}

void AiCalls::add_names(const Node& query) {
  walk(query, [&](const Node& node) {
    if (node.contains("class") && !field(node, "alias").empty() && needs_reading(node))
      names_.insert(ascii_lower(field(node, "alias")));
  });
}

bool AiCalls::needs_reading(const Node& node) const {
  return contains(node, [&](const Node& part) {
    return is_ai_call(part) || names_.contains(column_name(part));
  });
}

std::size_t AiCalls::turn(const ReadTask& task) const {
  auto call = std::ranges::find_if(calls_, [&](const Call& other) { return other.task == task; });
  if (call == calls_.end())
    call = std::ranges::find_if(
        calls_, [&](auto& other) { return !other.task && other.kind == task.kind; });
  return call - calls_.begin();
}

std::size_t AiCalls::count_turns(bool (*wanted)(ReadKind)) const {
  std::set<std::pair<ReadKind, std::optional<ReadTask>>> turns;
  for (const auto& [kind, task] : calls_)
    if (kind && wanted(*kind)) turns.emplace(*kind, task);
  return turns.size();
}

std::size_t AiCalls::summary_turn() const {
  return std::ranges::find_if(calls_, [](const Call& call) { return !call.kind; }) - calls_.begin();
}

}  // namespace rowsight

#include "query/conditions.h"

#include <algorithm>

#include "query/lineage.h"

namespace rowsight {
namespace {

class Orderer {
 public:
  Orderer(const AiCalls& calls, Parser& parser) : calls_(calls), parser_(parser) {}

  void order(Node& node) {
    if (!node.is_structured() || !calls_.needs_reading(node)) return;
    if (is_class(node, "CONJUNCTION")) return replace(node, as_value(node));
    for (const auto& [part, child] : node.items()) {
      if (part == "where_clause" || part == "condition") {
        child = as_clause(child);
      } else {
        order(child);
      }
    }
    // An aggregate's argument is computed before its FILTER is.
    if (is_aggregate(node) && !node["filter"].is_null() && !node["children"].empty()) {
      auto& argument = node["children"][0];
      if (calls_.needs_reading(argument) && !node["distinct"] && !is_random(node["filter"]))
        argument = parser_.expression("CASE WHEN $1 THEN $2 END", {node["filter"], argument});
    }
  }

 private:
  [[nodiscard]] std::vector<Node> ordinary_first(std::vector<Node> conditions) const {
    std::ranges::stable_partition(conditions,
                                  [&](auto& part) { return !calls_.needs_reading(part); });
    return conditions;
  }

  /// Ordinary conditions also stay outside the CASE, where DuckDB can scan and join by them.
  Node as_clause(const Node& clause) {
    if (!calls_.needs_reading(clause)) return clause;
    auto parts = conjuncts(clause);
    std::erase_if(parts, [&](auto& part) { return calls_.needs_reading(part) || is_random(part); });
    parts.push_back(as_test(clause));
    return conjunction(std::move(parts));
  }

  /// For a place where NULL counts as false.
  Node as_test(Node condition) {
    if (!is_class(condition, "CONJUNCTION") || !calls_.needs_reading(condition)) {
      order(condition);
      return condition;
    }
    const bool all = is_type(condition, "CONJUNCTION_AND");
    auto parts =
        ordinary_first(all ? conjuncts(condition) : condition["children"].get<std::vector<Node>>());
    Node test = parser_.expression("$1::BOOLEAN", {as_test(parts.back())});
    for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part) {
      test = parser_.expression(
          all ? "CASE WHEN $1 THEN $2 END" : "CASE WHEN $1 THEN true ELSE $2 END",
          {as_test(*part), test});
    }
    return test;
  }

  /// Keeps NULL apart from false.
  Node as_value(Node condition) {
    for (auto& part : condition["children"]) order(part);
    if (is_random(condition)) return condition;
    const auto parts = ordinary_first(condition["children"]);
    const auto* pattern = is_type(condition, "CONJUNCTION_AND")
                              ? "CASE WHEN NOT $1 THEN false ELSE $2 END"
                              : "CASE WHEN $1 THEN true ELSE $2 END";
    for (auto part = parts.rbegin() + 1; part != parts.rend(); ++part)
      condition = parser_.expression(pattern, {*part, condition});
    return condition;
  }

  const AiCalls& calls_;
  Parser& parser_;
};

}  // namespace

void order_conditions(Node& query, const AiCalls& calls, Parser& parser) {
  Orderer(calls, parser).order(query);
}

}  // namespace rowsight

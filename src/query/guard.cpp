#include "query/guard.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "query/ai_functions.h"
#include "util/text.h"

namespace rowsight {
namespace {

/// The names of the CTEs that are in scope, in lower case.
using Scope = std::set<std::string>;

[[noreturn]] void refuse(std::string_view what) {
  throw SqlError(fmt::format(
      "{} is not allowed, since a query sees only the loaded tables; name other files before the "
      "query, and list columns with `describe`.",
      what));
}

void check_table_function(const Node& call) {
  static const std::set<std::string> harmless = {"generate_series", "json_each", "json_tree",
                                                 "range",           "repeat",    "unnest"};
  if (!harmless.contains(function_name(call))) refuse(function_name(call) + "()");
}

void check_function(const Node& call) {
  static const std::set<std::string> refused = {
      "current_query",  "current_setting", "currval",     "format_type",
      "get_block_size", "getenv",          "getvariable", "json_serialize_plan",
      "nextval",        "setseed",         "sleep_ms",    "write_log"};
  const auto name = function_name(call);
  if (refused.contains(name) || name.starts_with(internal_prefix) ||
      (name.starts_with("pg_") && name != "pg_typeof"))
    refuse(name + "()");
  if (!read_kind(name) && name != "ai_summarize") return;
  if (name == "ai_classify" && call["children"].size() == 2 &&
      string_literal(call["children"][1]) != nullptr)
    throw SqlError(
        "ai_classify takes a list of labels; write ai_classify(column, ['label', 'other label']).");
  if (call["children"].size() != 2) {
    const auto* second = name == "ai_classify"    ? "['label', 'other label']"
                         : name == "ai_summarize" ? "'instruction'"
                                                  : "'question'";
    throw SqlError(fmt::format("{0} takes two arguments; write {0}(column, {1}).", name, second));
  }
}

class Guard {
 public:
  explicit Guard(std::span<const Table> tables) : tables_(tables) {}

  void check(Node& node, const Scope& scope) const {
    if (!node.is_structured()) return;
    if (node.contains("cte_map")) return check_query(node, scope);
    if (is_type(node, "BASE_TABLE")) check_table(node, scope);
    if (is_type(node, "TABLE_FUNCTION")) check_table_function(node["function"]);
    if (is_type(node, "SHOW_REF") && node["query"].is_null()) refuse("SHOW");
    if (node.contains("function_name")) check_function(node);
    for (auto& child : node) check(child, scope);
  }

 private:
  void check_query(Node& query, Scope scope) const {
    for (auto& cte : query["cte_map"]["map"]) {
      check(cte["value"], scope);
      scope.insert(ascii_lower(field(cte, "key")));
    }
    for (const auto& [key, child] : query.items()) {
      if (key == "right" && is_type(query, "RECURSIVE_CTE_NODE")) {
        Scope with_itself = scope;
        with_itself.insert(ascii_lower(field(query, "cte_name")));
        check(child, with_itself);
      } else if (key != "cte_map") {
        check(child, scope);
      }
    }
  }

  void check_table(Node& node, const Scope& scope) const {
    const auto name = ascii_lower(field(node, "table_name"));
    const auto schema = ascii_lower(field(node, "schema_name"));
    const bool own_catalog = field(node, "catalog_name").empty();
    if (own_catalog && (schema.empty() || schema == "recurring") && scope.contains(name)) return;
    const bool own_schema =
        schema.empty() || schema == "main" || schema == "numbered" || schema == "totals";
    const auto* table = find_table(name);
    if (table == nullptr || !own_catalog || !own_schema) refuse_table(node, scope);
    if (schema == "totals" && table->total_rows == 0)
      throw SqlError(fmt::format("'{}' has no total rows; query the table itself.", table->name));
    node["table"] = table - tables_.data();
  }

  [[nodiscard]] const Table* find_table(const std::string& name) const {
    for (const auto& table : tables_)
      if (ascii_lower(table.name) == name ||
          std::ranges::count(table.aliases, name, ascii_lower) > 0)
        return &table;
    return name == "t" && !tables_.empty() ? tables_.data() : nullptr;
  }

  [[noreturn]] void refuse_table(const Node& node, const Scope& scope) const {
    std::vector<std::string> names(scope.begin(), scope.end());
    for (const auto& table : tables_) names.push_back(table.name);
    std::string name;
    for (const auto* part : {"catalog_name", "schema_name"})
      if (!field(node, part).empty()) name += fmt::format("{}.", field(node, part));
    name += field(node, "table_name");
    auto ending = did_you_mean(name, names);
    if (ending == ".") {
      std::ranges::transform(names, names.begin(), sql_name);
      ending = fmt::format("; the query can use {} (the first file is also t).", join(names, ", "));
    }
    throw SqlError(fmt::format("There is no table '{}'{}", name, ending));
  }

  std::span<const Table> tables_;
};

}  // namespace

void guard(Node& query, std::span<const Table> tables) { Guard(tables).check(query, {}); }

}  // namespace rowsight

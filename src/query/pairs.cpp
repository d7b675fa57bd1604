#include "query/pairs.h"

#include <algorithm>
#include <map>

#include "util/text.h"

namespace rowsight {
namespace {

/// For each column name, the item that has it; empty if several do.
std::map<std::string, std::string> owners_of_columns(const Node& query,
                                                     std::span<const Table> tables) {
  std::map<std::string, std::string> owners;
  walk(query, [&](const Node& node) {
    if (!is_type(node, "BASE_TABLE") || !node.contains("table")) return;
    for (const auto& column : tables[node["table"]].columns) {
      auto& owner = owners.try_emplace(ascii_lower(column.name), item_name(node)).first->second;
      if (owner != item_name(node)) owner.clear();
    }
  });
  return owners;
}

struct Side {
  std::string item;
  std::vector<Node> columns;
};

/// The call's columns by item, in the order in which they are written. None if one is in doubt.
std::vector<Side> sides_of(const Node& call, const std::map<std::string, std::string>& owners) {
  std::vector<Node> columns;
  walk(call, [&](const Node& node) {
    if (is_class(node, "COLUMN_REF")) columns.push_back(node);
  });
  std::ranges::sort(columns, {},
                    [](const Node& node) { return node.value("query_location", 0UL); });
  std::vector<Side> sides;
  for (const auto& column : columns) {
    const auto& names = column["column_names"];
    std::string item;
    if (names.size() > 1) {
      item = ascii_lower(names[names.size() - 2].get<std::string>());
    } else if (const auto owner = owners.find(column_name(column)); owner != owners.end()) {
      item = owner->second;
    }
    if (item.empty()) return {};
    auto side = std::ranges::find(sides, item, &Side::item);
    if (side == sides.end()) side = sides.insert(side, {item});
    side->columns.push_back(column);
  }
  return sides;
}

Node text_of(const Side& side, Parser& parser) {
  Node text = parser.expression("concat_ws(' ')");
  for (const auto& column : side.columns)
    text["children"].push_back(parser.expression("$1::VARCHAR", {column}));
  return text;
}

}  // namespace

void mark_pairs(Node& query, std::span<const Table> tables, Parser& parser) {
  const auto owners = owners_of_columns(query, tables);
  rewrite(query, [&](Node& call) {
    if (function_name(call) != "ai_filter") return;
    auto& arguments = call["children"];
    const auto has_own_rows = [](const Node& node) {
      return is_class(node, "SUBQUERY") || is_class(node, "WINDOW") || is_aggregate(node);
    };
    if (contains(arguments, has_own_rows)) return;
    const auto sides = sides_of(call, owners);
    if (sides.size() != 2) return;
    arguments[0] = parser.expression(
        "rowsight_pair($1, [$2::VARCHAR, $3, $4])",
        {arguments[0], arguments[1], text_of(sides[0], parser), text_of(sides[1], parser)});
  });
}

}  // namespace rowsight

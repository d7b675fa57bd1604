#include "query/lineage.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "query/ai_functions.h"
#include "util/text.h"

// Nodes get these keys, which `traced_sql` turns into SQL:
//   "origin"   the hidden column of a loaded table;
//   "exposed"  that the item gives its hidden columns;
//   "only"     for each restricted origin, a string with a '1' at each row number that is kept;
//   "fenced"   that no outer condition may enter the block.

namespace rowsight {
namespace {

constexpr std::size_t most_cte_uses = 64;

bool calls_any(const Node& node, const std::set<std::string>& functions) {
  return contains(node, [&](const Node& part) { return functions.contains(function_name(part)); });
}

/// Returns false when it gives up, since CTEs that use each other can double at every step.
bool inline_ctes(Node& node, std::map<std::string, Node> ctes, std::size_t& uses, Parser& parser) {
  if (node.contains("cte_map")) {
    for (auto& cte : node["cte_map"]["map"]) {
      if (!inline_ctes(cte["value"], ctes, uses, parser)) return false;
      ctes[ascii_lower(field(cte, "key"))] = cte["value"];
    }
    node["cte_map"]["map"].clear();
  }
  if (is_type(node, "BASE_TABLE") && !node.contains("table")) {
    const auto& cte = ctes.at(ascii_lower(field(node, "table_name")));
    Node item = parser.subquery(cte["query"]["node"], item_name(node));
    item["column_name_alias"] = cte["aliases"];
    for (std::size_t i = 0; i < node["column_name_alias"].size(); ++i)
      item["column_name_alias"][i] = node["column_name_alias"][i];
    walk(item, [&](const Node& part) { uses += is_block(part) ? 1 : 0; });
    node = std::move(item);
    return uses <= most_cte_uses;
  }
  return std::all_of(node.begin(), node.end(), [&](Node& child) {
    return !child.is_structured() || inline_ctes(child, ctes, uses, parser);
  });
}

/// Whether some expression stands for all columns of an item, hidden ones included.
bool sees_whole_rows(const Node& query, std::span<const Table> tables) {
  std::set<std::string> items;
  walk(query, [&](const Node& node) {
    if (node.contains("sample") && !is_block(node)) items.insert(item_name(node));
  });
  items.erase("");
  for (const auto& table : tables)
    for (const auto& column : table.columns) items.erase(ascii_lower(column.name));
  walk(query, [&](const Node& node) {
    if (node.contains("class")) items.erase(ascii_lower(field(node, "alias")));
  });
  const bool joins = contains(query, [](const Node& node) { return is_type(node, "JOIN"); });
  return contains(query, [&](const Node& node) {
    if (is_class(node, "POSITIONAL_REFERENCE")) return joins;
    if (is_class(node, "STAR")) return !node["expr"].is_null();
    return items.contains(column_name(node));
  });
}

/// Whether chance decides nothing but the order of a block that is evaluated once.
bool only_shuffles(Node query) {
  const auto has_ctes = [](const Node& node) {
    return node.contains("cte_map") && !node["cte_map"]["map"].empty();
  };
  if (!is_random(query)) return true;
  rewrite(query, [](Node& node) {
    if (is_block(node)) remove_modifier(node, "ORDER_MODIFIER");
  });
  return !is_random(query) && !contains(query, has_ctes);
}

bool has_own_row_numbers(const Node& table) {
  return table.contains("table") && ascii_lower(field(table, "schema_name")) != "totals";
}

void hide_from_stars(Node& node, const Node& item, std::span<const Origin> origins) {
  if (!node.is_structured() || node.contains("node")) return;
  if (is_class(node, "STAR")) {
    const auto table = ascii_lower(field(node, "relation_name"));
    auto& hidden = node["exclude_list"].get_ref<Node::array_t&>();
    for (const auto& origin : origins) {
      if ((table.empty() || table == item_name(item)) &&
          std::ranges::count(hidden, Node(origin.column)) == 0)
        hidden.emplace_back(origin.column);
    }
  }
  for (auto& child : node) hide_from_stars(child, item, origins);
}

/// Calls `visit` with each table or subquery whose columns the item gives.
void for_each_source(Node& item, const std::function<void(Node&)>& visit) {
  if (!is_type(item, "JOIN")) return visit(item);
  for_each_source(item["left"], visit);
  if (item["join_type"] != "SEMI" && item["join_type"] != "ANTI")
    for_each_source(item["right"], visit);
}

/// DISTINCT becomes GROUP BY ALL, which can list each group's rows. False if it cannot.
bool group_duplicates(Node& block) {
  const auto* distinct = modifier(block, "DISTINCT_MODIFIER");
  if (distinct == nullptr || !(*distinct)["distinct_on_targets"].empty()) return true;
  if (is_grouped(block)) return !has_limit(block);
  remove_modifier(block, "DISTINCT_MODIFIER");
  block["aggregate_handling"] = "FORCE_AGGREGATES";
  return true;
}

Node wrap(Node item, const std::string& pattern, Parser& parser) {
  const auto name = item_name(item);
  return parser.subquery(parser.select_from(pattern, std::move(item)), name);
}

/// OFFSET 0 keeps DuckDB from moving the query's other conditions below this one.
Node restricted(Node item, Parser& parser) {
  const Node only = std::move(item["only"]);
  item.erase("only");
  std::vector<std::string> hidden;
  if (!item.contains("exposed"))
    for (const auto& origin : expose(item, parser)) hidden.push_back(origin.column);
  std::vector<std::string> tests;
  for (const auto& [column, bits] : only.items()) {
    const auto& kept = bits.get_ref<const std::string&>();
    tests.push_back(
        fmt::format("get_bit('{}0'::BIT, least({}, {})::INTEGER) = 1", kept, column, kept.size()));
  }
  return wrap(std::move(item),
              fmt::format("SELECT * {} WHERE {} OFFSET 0",
                          hidden.empty() ? "" : fmt::format("EXCLUDE ({})", join(hidden, ", ")),
                          join(tests, " AND ")),
              parser);
}

Node numbered(Node table, Parser& parser) {
  const bool shows_numbers = ascii_lower(field(table, "schema_name")) == "numbered";
  const Node names = std::exchange(table["column_name_alias"], Node::array());
  const auto pattern = fmt::format(
      "SELECT {}, _row AS {}",
      shows_numbers ? "*" : "COLUMNS(lambda c: c NOT IN ('_row', '_source_row', '_source_file'))",
      field(table, "origin"));
  table["schema_name"] = "numbered";
  table.erase("exposed");
  Node item = wrap(std::move(table), pattern, parser);
  item["column_name_alias"] = names;
  return item;
}

void apply_keys(Node& node, Parser& parser) {
  if (!node.is_structured()) return;
  if (node.contains("only")) node = restricted(std::move(node), parser);
  if (is_type(node, "BASE_TABLE") && node.contains("exposed"))
    node = numbered(std::move(node), parser);
  if (node.contains("fenced") && !has_limit(node))
    node["modifiers"].push_back(parser.query("SELECT 1 OFFSET 0")["modifiers"][0]);
  for (auto& child : node) apply_keys(child, parser);
}

}  // namespace

bool is_random(const Node& node) {
  static const std::set<std::string> functions = {"random", "uuid", "uuidv4", "uuidv7",
                                                  "gen_random_uuid"};
  return calls_any(node, functions);
}

std::optional<Node> make_traceable(Node query, std::span<const Table> tables, Parser& parser) {
  const auto is_untraceable = [](const Node& node) {
    return is_type(node, "RECURSIVE_CTE_NODE") ||
           (node.contains("sample") && !node["sample"].is_null());
  };
  std::size_t uses = 0;
  if (!only_shuffles(query) || contains(query, is_untraceable) || sees_whole_rows(query, tables) ||
      !inline_ctes(query, {}, uses, parser))
    return std::nullopt;
  int count = 0;
  rewrite(query, [&](Node& node) {
    if (is_type(node, "BASE_TABLE") && has_own_row_numbers(node))
      node["origin"] = fmt::format("{}row_{}", internal_prefix, ++count);
  });
  return query;
}

Node* inner_block(Node& item) {
  if (!is_type(item, "SUBQUERY") || !is_block(item["subquery"]["node"])) return nullptr;
  return &item["subquery"]["node"];
}

bool is_row_wise(const Node& block) {
  static const std::set<std::string> unnesting = {"unnest", "unlist", "generate_subscripts",
                                                  "regexp_split_to_table"};
  return !is_grouped(block) && modifier(block, "DISTINCT_MODIFIER") == nullptr &&
         !calls_any(block["select_list"], unnesting);
}

std::vector<Origin> expose(Node& item, Parser& parser) {
  std::vector<Origin> origins;
  if (item.contains("origin")) origins.push_back({item["origin"], item["table"]});
  if (auto* block = inner_block(item)) origins = select_origins(*block, parser);
  if (!origins.empty()) item["exposed"] = true;
  return origins;
}

std::vector<Origin> expose_sources(Node& block, Parser& parser) {
  std::vector<Origin> origins;
  for_each_source(block["from_table"], [&](Node& item) {
    const auto own = expose(item, parser);
    for (const auto* part : {"select_list", "where_clause"})
      hide_from_stars(block[part], item, own);
    origins.insert(origins.end(), own.begin(), own.end());
  });
  return origins;
}

std::vector<Origin> select_origins(Node& block, Parser& parser) {
  if (!group_duplicates(block)) return {};
  auto origins = expose_sources(block, parser);
  const bool grouped = is_grouped(block);
  auto& columns = block["select_list"];
  for (auto& origin : origins) {
    const auto* pattern = !grouped         ? "{0} AS {0}"
                          : origin.is_list ? "flatten(list({0})) AS {0}"
                                           : "list({0}) AS {0}";
    const auto is_present = [&](const Node& column) {
      return field(column, "alias") == origin.column;
    };
    if (std::none_of(columns.begin(), columns.end(), is_present))
      columns.push_back(parser.expression(fmt::format(fmt::runtime(pattern), origin.column)));
    origin.is_list |= grouped;
  }
  return origins;
}

void restrict_rows(Node& item, const std::string& origin, std::span<const std::int64_t> rows) {
  std::string bits(rows.empty() ? 0 : std::ranges::max(rows) + 1, '0');
  for (const auto row : rows) bits[row] = '1';
  item["only"][origin] = std::move(bits);
}

void fence(Node& block) { block["fenced"] = true; }

std::string traced_sql(Node query, Parser& parser) {
  apply_keys(query, parser);
  return parser.sql(std::move(query));
}

}  // namespace rowsight

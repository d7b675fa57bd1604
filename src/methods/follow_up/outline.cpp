#include "methods/follow_up/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "methods/follow_up/sql_parts.h"
#include "query/syntax.h"
#include "util/text.h"

namespace rowsight::follow_up {
namespace {

/// The text of each clause, by its first keyword.
using Clauses = std::map<std::string, std::string>;

std::optional<Clauses> clauses_of(const std::string& sql) {
  const auto tokens = nested_tokens(sql);
  if (tokens.empty() || !tokens[0].is_one_of(" select from ")) return std::nullopt;
  Clauses clauses;
  std::string open;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const auto& token = tokens[at];
    if (token.depth > 0) continue;
    if (token.is_one_of(" union except intersect window sample tablesample pivot unpivot fetch $ "))
      return std::nullopt;
    const bool two_words =
        token.is_one_of(" group order ") && at + 1 < tokens.size() && tokens[at + 1].is("by");
    if (!two_words && !token.is_one_of(" select from where having qualify limit offset ")) continue;
    if (token.is("from") && at > 0 && tokens[at - 1].is("distinct")) continue;
    if (at > 0) clauses[open] = trim(sql.substr(begin, token.begin - begin));
    open = token.text;
    begin = tokens[at + (two_words ? 1 : 0)].end;
  }
  clauses[open] = trim(sql.substr(begin));
  return clauses;
}

/// 0 unless the text is a whole number.
int whole_number(const std::string& text) {
  int number = 0;
  const auto* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

Item item_of(const std::string& text, Parser& parser) {
  const auto block = parser.query("SELECT " + text);
  Item item{.sql = text, .figure = is_grouped(block)};
  const auto alias = field(block["select_list"][0], "alias");
  const auto tokens = sql_tokens(text);
  if (alias.empty() || ascii_lower(tokens.back().text) != ascii_lower(alias)) return item;
  const auto& before = tokens[tokens.size() - 2];
  item.sql = trim(text.substr(0, before.is("as") ? before.begin : before.end));
  item.alias = alias;
  return item;
}

/// The expression that a name or a position in ORDER BY or GROUP BY stands for.
std::string resolved(const std::string& key, const std::vector<Item>& items) {
  const auto position = static_cast<std::size_t>(whole_number(key));
  if (position >= 1 && position <= items.size()) return items[position - 1].sql;
  for (const auto& item : items)
    if (!item.alias.empty() && ascii_lower(sql_name(item.alias)) == ascii_lower(key))
      return item.sql;
  return key;
}

std::optional<Ranking> order_of(const std::string& text, const std::vector<Item>& items) {
  const auto tokens = sql_tokens(text);
  if (cut(text, ",").size() != 1 || has_token(text, " all nulls ")) return std::nullopt;
  const auto& last = tokens.back();
  const auto key = last.is_one_of(" asc desc ") ? text.substr(0, last.begin) : text;
  return Ranking{.by = resolved(std::string(trim(key)), items), .descending = last.is("desc")};
}

/// Reads the planner's form, `rank() OVER (ORDER BY x DESC) <= 3`.
std::optional<Ranking> ranks_of(const std::string& qualify, const std::vector<Item>& items) {
  constexpr std::string_view opening = "rank() OVER (ORDER BY ";
  const auto exact = cut(qualify, "=");
  const auto sides = exact.size() == 2 ? exact : cut(qualify, "<=");
  if (sides.size() != 2 || whole_number(sides[1]) < 1) return std::nullopt;
  const int last = whole_number(sides[1]);
  const int first = exact.size() == 2 ? last : 1;
  const auto wanted = (first > 1 ? "dense_" : "") + std::string(opening);
  if (!sides[0].starts_with(wanted) || !sides[0].ends_with(')')) return std::nullopt;
  auto ranking =
      order_of(sides[0].substr(wanted.size(), sides[0].size() - wanted.size() - 1), items);
  if (ranking) std::tie(ranking->first, ranking->last) = std::pair(first, last);
  return ranking;
}

bool take_order(Outline& outline, Clauses& clauses) {
  if (clauses.contains("qualify")) {
    outline.ranking = ranks_of(clauses["qualify"], outline.items);
    return outline.ranking && !clauses.contains("limit") && !clauses.contains("offset");
  }
  const int count = whole_number(clauses["limit"]);
  const int skipped = whole_number(clauses["offset"]);
  if ((count < 1 && !clauses["limit"].empty()) || (count < 1 && skipped > 0)) return false;
  auto ranking = order_of(clauses["order"], outline.items);
  const auto* figure = outline.figure();
  const auto is_key = [&](const Item& item) { return item.figure && item.sql == ranking->by; };
  if (ranking && (count > 0 || (figure != nullptr ? std::ranges::any_of(outline.items, is_key)
                                                  : clauses["order"] != "1"))) {
    outline.ranking = {ranking->by, ranking->descending, skipped + 1, skipped + count, false};
    return true;
  }
  outline.order = clauses["order"];
  outline.limit = clauses["limit"];
  return skipped == 0;
}

std::optional<std::size_t> table_of(const std::string& from, const Profile& profile) {
  const auto tokens = sql_tokens(from);
  if (tokens.empty()) return std::nullopt;
  const auto name = ascii_lower(tokens[tokens.size() > 2 && tokens[1].is(".") ? 2 : 0].text);
  for (std::size_t table = 0; table < profile.tables.size(); ++table)
    if (ascii_lower(profile.tables[table].name) == name) return table;
  return name == "t" ? std::optional<std::size_t>(0) : std::nullopt;
}

bool seeks_fewest(const Outline& outline) {
  return outline.grouped() && outline.picks() && !outline.ranking->descending &&
         outline.figure() != nullptr && outline.figure()->sql == outline.ranking->by;
}

void set_count(Outline& outline, const std::string& count) {
  for (auto& item : outline.items)
    if (item.sql == outline.ranking->by) item.sql = count;
  outline.ranking->by = count;
}

/// The group with the fewest matching rows may have none, so its tests stand in a FILTER.
void move_tests_into_count(Outline& outline, const Profile& profile) {
  constexpr std::int64_t most_groups_kept_whole = 12;
  const auto* key = as_column(outline.group, profile);
  if (!seeks_fewest(outline) || outline.ranking->by != "count(*)" || key == nullptr ||
      key->column->distinct > most_groups_kept_whole)
    return;
  const auto on_key = std::ranges::stable_partition(outline.tests, [&](const std::string& test) {
    return !columns_in(test, profile).contains(ascii_lower(key->column->column.name));
  });
  const std::vector others(outline.tests.begin(), on_key.begin());
  outline.tests.erase(outline.tests.begin(), on_key.begin());
  if (!others.empty()) set_count(outline, "count(*) FILTER (" + join(others, " AND ") + ")");
}

void move_tests_out_of_count(Outline& outline) {
  if (!seeks_fewest(outline)) return;
  const auto filters = filters_in(outline.ranking->by);
  if (filters.size() != 1 || outline.ranking->by != "count(*) FILTER (" + filters[0] + ")") return;
  std::ranges::copy(tests_in(filters[0]), std::back_inserter(outline.tests));
  set_count(outline, "count(*)");
}

std::string ranking_sql(const Ranking& ranking) {
  const auto order = ranking.by + (ranking.descending ? " DESC" : "");
  if (ranking.last == 0) return " ORDER BY " + order;
  if (!ranking.ties)
    return fmt::format(" ORDER BY {} LIMIT {}{}", order, ranking.last - ranking.first + 1,
                       ranking.first > 1 ? fmt::format(" OFFSET {}", ranking.first - 1) : "");
  if (ranking.first == ranking.last)
    return fmt::format(" QUALIFY {}rank() OVER (ORDER BY {}) = {} ORDER BY 1",
                       ranking.first > 1 ? "dense_" : "", order, ranking.first);
  return fmt::format(" QUALIFY rank() OVER (ORDER BY {0}) <= {1} ORDER BY {0}, 1", order,
                     ranking.last);
}

}  // namespace

const Item* Outline::figure() const {
  const auto found = std::find_if(items.rbegin(), items.rend(), std::mem_fn(&Item::figure));
  return found == items.rend() ? nullptr : &*found;
}

std::vector<std::string> Outline::labels() const {
  std::vector<std::string> labels;
  for (const auto& item : items)
    if (!item.figure) labels.push_back(item.sql);
  return labels;
}

std::string Outline::measure() const {
  if (figure() == nullptr) return ranking && ranking->by != "_row" ? ranking->by : "";
  auto call = as_call(figure()->sql);
  if (call && call->name == "round") call = as_call(cut(call->argument, ",").at(0));
  return call && call->name != "count" && cut(call->argument, ",").size() == 1 ? call->argument
                                                                               : "";
}

std::optional<Outline> outline_of(const std::string& sql, const Profile& profile,
                                  Database& database) {
  auto found = clauses_of(tidy(sql));
  if (!found) return std::nullopt;
  auto& clauses = *found;
  if (const auto inner = as_call("from " + clauses["from"]); inner && clauses.size() == 2) {
    auto outline = outline_of(inner->argument, profile, database);
    if (!outline || !outline->outer.empty()) return std::nullopt;
    outline->outer = clauses["select"];
    return outline;
  }
  const auto table = table_of(clauses["from"], profile);
  if (!table) return std::nullopt;
  Outline outline{.from = clauses["from"],
                  .table = *table,
                  .tests = tests_in(clauses["where"]),
                  .having = clauses["having"]};
  auto list = clauses["select"].empty() ? "*" : clauses["select"];
  if (const auto tokens = sql_tokens(list); tokens[0].is("distinct")) {
    if (tokens.size() < 2 || tokens[1].is("on")) return std::nullopt;
    outline.distinct = true;
    list = trim(list.substr(tokens[0].end));
  }
  Parser parser(database);
  try {
    for (const auto& text : cut(list, ","))
      if (!text.empty()) outline.items.push_back(item_of(text, parser));
  } catch (const SqlError&) {
    return std::nullopt;  // Syntax that `cut` does not know, such as a string between dollar signs.
  }
  if (outline.items.empty()) return std::nullopt;
  auto keys =
      ascii_lower(clauses["group"]) == "all" ? outline.labels() : cut(clauses["group"], ",");
  for (auto& key : keys)
    if (as_column(key, profile) == nullptr) key = resolved(key, outline.items);
  outline.group = join(keys, ", ");
  if (!take_order(outline, clauses)) return std::nullopt;
  move_tests_out_of_count(outline);
  return outline;
}

std::string to_sql(const Outline& outline, const Profile& profile) {
  auto query = outline;
  move_tests_into_count(query, profile);
  std::vector<std::string> items;
  items.reserve(query.items.size());
  for (const auto& item : query.items)
    items.push_back(item.sql + (item.alias.empty() ? "" : " AS " + sql_name(item.alias)));
  const auto clause = [](const char* keyword, const std::string& text) {
    return text.empty() ? "" : fmt::format(" {} {}", keyword, text);
  };
  auto sql = fmt::format("SELECT {}{} FROM {}", query.distinct ? "DISTINCT " : "",
                         join(items, ", "), query.from) +
             clause("WHERE", join(query.tests, " AND ")) + clause("GROUP BY", query.group) +
             clause("HAVING", query.having) +
             (query.ranking ? ranking_sql(*query.ranking)
                            : clause("ORDER BY", query.order) + clause("LIMIT", query.limit));
  return query.outer.empty() ? sql : fmt::format("SELECT {} FROM ({})", query.outer, sql);
}

}  // namespace rowsight::follow_up

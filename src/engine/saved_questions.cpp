#include "rowsight/saved_questions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/kept_list.h"
#include "query/syntax.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Record = KeptList::Record;

constexpr auto list_name = "questions";

/// A place where a query names a table.
struct Mention {
  std::string name;
  bool has_alias = false;
};

/// By the offset at which the name begins, after its schema if it has one.
std::map<std::size_t, Mention> mentions_in(const std::string& sql) {
  Database database;
  const auto query = Parser(database).query(sql);
  std::set<std::string> ctes;
  walk(query, [&](const Node& node) {
    if (!node.contains("cte_map")) return;
    for (const auto& cte : node["cte_map"]["map"]) ctes.insert(ascii_lower(field(cte, "key")));
  });
  std::map<std::size_t, Mention> mentions;
  walk(query, [&](const Node& node) {
    if (!is_type(node, "BASE_TABLE")) return;
    const std::string name(field(node, "table_name"));
    const bool has_schema = !field(node, "schema_name").empty();
    if (!has_schema && ctes.contains(ascii_lower(name))) return;
    auto start = node["query_location"].get<std::size_t>();
    if (has_schema) start = sql.find_first_not_of(" \t\r\n", sql.find('.', start) + 1);
    if (start < sql.size()) mentions[start] = {name, !field(node, "alias").empty()};
  });
  return mentions;
}

/// How many bytes the name takes where it is written.
std::size_t written_size(const std::string& name, char first) {
  if (first != '"' && first != '\'') return name.size();
  return name.size() + 2 + static_cast<std::size_t>(std::ranges::count(name, first));
}

const TableDescription* table_named(std::span<const TableDescription> tables,
                                    const std::string& name) {
  const auto found = std::ranges::find(tables, ascii_lower(name),
                                       [](const auto& table) { return ascii_lower(table.name); });
  if (found != tables.end()) return &*found;
  return ascii_lower(name) == "t" && !tables.empty() ? tables.data() : nullptr;
}

const TableDescription& likest(const SavedQuestion::Table& saved,
                               std::span<const TableDescription> tables) {
  const TableDescription* best = nullptr;
  auto most = std::max<std::ptrdiff_t>((std::ssize(saved.columns) + 1) / 2, 1);
  for (const auto& table : tables) {
    const auto shared = std::ranges::count_if(table.columns, [&](const ColumnDescription& about) {
      return std::ranges::count(saved.columns, ascii_lower(about.column.name), ascii_lower) > 0;
    });
    if (shared < most) continue;
    most = shared;
    best = &table;
  }
  if (best != nullptr) return *best;
  throw Error(fmt::format("No table is like '{}', which had the columns {}; add such a file.",
                          saved.name, abbreviate(join(saved.columns, ", "), 200)));
}

}  // namespace

FittedQuery fit_query(const SavedQuestion& saved, std::span<const TableDescription> tables,
                      const std::string& first) {
  FittedQuery fitted{saved.sql};
  std::map<std::string, std::string> renamed;
  for (const auto& table : saved.tables) {
    const bool is_given = fitted.tables.empty() && !first.empty();
    const auto* chosen = is_given ? table_named(tables, first) : &likest(table, tables);
    if (chosen == nullptr) throw UsageError(fmt::format("There is no table '{}'.", first));
    renamed[ascii_lower(table.name)] = fitted.tables.emplace_back(chosen->name);
  }
  const auto mentions = mentions_in(saved.sql);
  for (auto place = mentions.rbegin(); place != mentions.rend(); ++place) {
    const auto& [start, mention] = *place;
    const auto now = renamed.find(ascii_lower(mention.name));
    if (now == renamed.end() || now->second == mention.name) continue;
    // The old name stays as an alias, since columns may be qualified with it.
    const auto alias = mention.has_alias ? "" : " AS " + sql_name(mention.name);
    fitted.sql.replace(start, written_size(mention.name, saved.sql[start]),
                       sql_name(now->second) + alias);
  }
  return fitted;
}

std::vector<SavedQuestion> SavedQuestions::list() const {
  std::vector<SavedQuestion> all;
  KeptList(data_dir_, list_name).each([&](const Record& record) {
    all.push_back({record.at("id"), record.at("question"), record.at("reading"), record.at("sql")});
    for (const auto& table : record.at("tables"))
      all.back().tables.push_back({table.at("name"), table.at("columns")});
  });
  return all;
}

SavedQuestion SavedQuestions::save(SavedQuestion saved, std::span<const TableDescription> tables) {
  saved.id = sha256(sha256(saved.question) + saved.sql).substr(0, 16);
  saved.tables.clear();
  auto records = Record::array();
  std::set<std::string> seen;
  for (const auto& [start, mention] : mentions_in(saved.sql)) {
    if (!seen.insert(ascii_lower(mention.name)).second) continue;
    const auto* table = table_named(tables, mention.name);
    if (table == nullptr)
      throw Error(fmt::format("No table is listed as '{}'; use a listed name, then save again.",
                              mention.name));
    auto& columns = saved.tables.emplace_back(mention.name).columns;
    for (const auto& about : table->columns) columns.push_back(about.column.name);
    records.push_back({{"name", mention.name}, {"columns", columns}});
  }
  KeptList(data_dir_, list_name)
      .put({{"id", saved.id},
            {"question", saved.question},
            {"reading", saved.reading},
            {"sql", saved.sql},
            {"tables", records}});
  return saved;
}

bool SavedQuestions::remove(const std::string& id) {
  return KeptList(data_dir_, list_name).remove(id);
}

}  // namespace rowsight

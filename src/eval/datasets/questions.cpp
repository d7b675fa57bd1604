#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "eval/datasets/layouts.h"
#include "eval/json.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

constexpr int newest_version = 1;

/// A field that is absent reads as null.
json field(const json& line, const char* name) { return line.value(name, json()); }

Gold read_gold(const json& line) {
  const bool has_rows = !field(line, "expect").is_null();
  Gold gold{.scorer = has_rows ? "rows" : "spellings",
            .answerable = line.value("answerable", true),
            .ordered = line.value("ordered", false)};
  if (!gold.answerable) return gold;
  gold.rows = rows_from(field(line, has_rows ? "expect" : "answers"));
  if (!has_rows && gold.rows.empty())
    throw Error(R"(give "expect" (rows), "answers" (spellings) or "answerable": false)");
  const auto odd = [&](const auto& row) {
    return row.empty() || row.size() != gold.rows[0].size();
  };
  if (std::ranges::any_of(gold.rows, odd)) throw Error("the expected rows must be equally long");
  return gold;
}

std::vector<std::string> read_tables(const json& line, const fs::path& folder) {
  std::vector<std::string> tables;
  for (const auto& table : field(line, line.contains("tables") ? "tables" : "table")) {
    tables.push_back(table);
    if (!fs::exists(folder / tables.back()))
      throw Error(fmt::format("there is no table '{}'; paths start from the question file's folder",
                              tables.back()));
  }
  if (tables.empty()) throw Error(R"(name the question's file as "table", or several as "tables")");
  return tables;
}

Item read_item(const json& line, std::size_t number, const fs::path& folder) {
  if (line.value("version", newest_version) > newest_version)
    throw Error("it was written for a later release; upgrade rowsight");
  Item item{.id = line.contains("id") ? text_from(line["id"]) : std::to_string(number),
            .question = line.at("question"),
            .kind = text_from(field(line, "kind")),
            .tables = read_tables(line, folder),
            .gold = read_gold(line)};
  const auto labels = field(line, "labels");
  for (const auto& [name, value] : labels.items()) {
    std::vector<std::string> several;
    for (const auto& one : value.is_array() ? value : json::array({value}))
      several.push_back(text_from(one));
    item.labels[name] = join(several, label_separator);
  }
  if (!field(line, "why").is_null()) item.labels["why unanswerable"] = text_from(line["why"]);
  std::vector<Source> sources;
  sources.reserve(item.tables.size());
  for (const auto& table : item.tables) sources.emplace_back((folder / table).string());
  item.sources = [sources] { return sources; };
  return item;
}

}  // namespace

std::vector<Item> read_questions(const fs::path& file) {
  std::vector<Item> items;
  std::set<std::string> ids;
  read_json_lines(file, [&](const json& line, std::size_t number) {
    const auto& item = items.emplace_back(read_item(line, number, file.parent_path()));
    if (!ids.insert(item.id).second)
      throw Error(fmt::format("an earlier question has the id '{}' too", item.id));
  });
  return items;
}

}  // namespace rowsight

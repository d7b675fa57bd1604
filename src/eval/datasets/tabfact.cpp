#include <fmt/format.h>

#include <set>

#include "eval/datasets/layouts.h"
#include "eval/json.h"
#include "util/text.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

Grid read_table(const fs::path& file, const std::string& caption) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& line : read_lines(file)) rows.push_back(split(line, "#"));
  return make_grid(std::move(rows), caption);
}

}  // namespace

std::vector<Item> read_tabfact(const fs::path& file, bool small) {
  using Names = std::set<std::string>;
  const auto data = file.parent_path().parent_path() / "data";
  const Names simple = read_json(data / "simple_ids.json");
  const auto chosen = small ? read_json(data / "small_test_id.json").get<Names>() : Names();
  const auto examples = read_json(file);

  std::vector<Item> items;
  for (const auto& [table, entry] : examples.items()) {
    if (small && !chosen.contains(table)) continue;
    const auto& statements = entry.at(0);
    const auto sources = [path = data / "all_csv" / table, caption = text_from(entry.at(2))] {
      return std::vector<Source>{read_table(path, caption)};
    };
    for (std::size_t i = 0; i < statements.size(); ++i) {
      const bool entailed = entry.at(1).at(i) == 1;
      items.push_back({.id = fmt::format("{}#{}", table, i),
                       .question = "True or false: " + text_from(statements.at(i)),
                       .kind = simple.contains(table) ? "simple" : "complex",
                       .tables = {table},
                       .sources = sources,
                       .gold = {.scorer = "tabfact", .rows = {{Value(entailed)}}}});
    }
  }
  return items;
}

}  // namespace rowsight

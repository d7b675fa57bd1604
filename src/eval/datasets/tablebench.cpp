#include <fmt/format.h>

#include "eval/datasets/layouts.h"
#include "eval/json.h"
#include "util/files.h"

namespace rowsight {
namespace {

using nlohmann::json;

std::string scorer_for(const std::string& type, const std::string& subtype) {
  if (type != "DataAnalysis" || subtype == "ImpactAnalysis") return "tablebench-em";
  if (subtype == "CorrelationAnalysis" || subtype == "TrendForecasting" ||
      subtype == "StatisticalAnalysis")
    return "tablebench-em10";
  return "tablebench-rouge";
}

Grid grid_from(const json& table) {
  std::vector<std::vector<std::string>> rows;
  const auto add = [&](const json& cells) {
    auto& row = rows.emplace_back();
    for (const auto& cell : cells) row.push_back(text_from(cell));
  };
  add(table.at("columns"));
  for (const auto& row : table.at("data")) add(row);
  return make_grid(std::move(rows), "");
}

}  // namespace

std::vector<Item> read_tablebench(const std::filesystem::path& file) {
  constexpr std::size_t name_length = 12;
  std::vector<Item> items;
  std::map<std::string, int> uses;
  read_json_lines(file, [&](const json& line, std::size_t /*number*/) {
    const std::string type = line.at("qtype");
    const std::string subtype = line.at("qsubtype");
    // These are scored by running the reply as a matplotlib program.
    if (type == "Visualization") return;
    const auto& stored = line.at("table");
    const auto table = stored.is_string() ? json::parse(stored.get<std::string>()) : stored;
    const std::string id = line.at("id");
    const int use = ++uses[id];
    items.push_back(
        {.id = use == 1 ? id : fmt::format("{}#{}", id, use),
         .question = line.at("question"),
         .kind = type,
         .labels = {{"subtype", subtype}},
         .tables = {sha256(table.dump()).substr(0, name_length)},
         .sources = [grid = grid_from(table)] { return std::vector<Source>{grid}; },
         .gold = {.scorer = scorer_for(type, subtype), .rows = {{text_from(line.at("answer"))}}}});
  });
  return items;
}

}  // namespace rowsight

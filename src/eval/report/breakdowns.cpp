#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "eval/report/sections.h"

namespace rowsight {
namespace {

/// Names the group of an attempt; an empty name leaves it out.
using Grouping = std::function<std::string(const Attempt&)>;

const std::vector<std::string> sizes = {"under 2k", "2k to 4k", "over 4k"};

std::string size_group(const Attempt& attempt) {
  const auto tokens = attempt.table_tokens;
  if (tokens == 0) return "not loaded";
  return sizes[tokens < 2000 ? 0 : tokens <= 4000 ? 1 : 2];
}

/// The groups come in the given order, and otherwise alphabetically.
void write_breakdown(Document& document, const Comparison& comparison, const std::string& subject,
                     const Grouping& grouping, const std::vector<std::string>& order = {}) {
  const auto& systems = comparison.systems;
  std::map<std::pair<std::ptrdiff_t, std::string>, std::vector<Results>> groups;
  for (std::size_t i = 0; i < systems.size(); ++i) {
    for (const auto& scored : systems[i].attempts) {
      const auto name = grouping(*scored.attempt);
      if (name.empty()) continue;
      const auto rank = std::ranges::find(order, name) - order.begin();
      groups.try_emplace({rank, name}, systems.size()).first->second[i].push_back(scored);
    }
  }
  if (groups.empty()) return;

  TextTable table{.header = {"Group"}};
  Chart chart{.title = "Accuracy by " + subject, .y_label = "Right (%), with 95% intervals"};
  for (const auto& system : systems) {
    table.header.push_back(system.name);
    chart.series.push_back({system.name});
  }
  for (const auto& [group, results] : groups) {
    auto& row = table.rows.emplace_back(1, group.second);
    for (std::size_t i = 0; i < systems.size(); ++i) {
      const auto right = accuracy(results[i]);
      row.push_back(results[i].empty()
                        ? "-"
                        : fmt::format("{} of {}", percent(right.mean), results[i].size()));
      chart.series[i].points.push_back(
          percent_point(static_cast<double>(chart.categories.size()), right));
    }
    chart.categories.push_back(group.second);
  }
  document.heading(3, "By " + subject);
  document.table(table);
  if (groups.size() > 1) document.chart(chart);
}

}  // namespace

void write_breakdowns(Document& document, const Comparison& comparison) {
  write_breakdown(document, comparison, "kind of question",
                  [](const Attempt& attempt) { return attempt.item.kind; });
  write_breakdown(document, comparison, "table size in the model's tokens", size_group, sizes);
  write_breakdown(document, comparison, "answerability", [](const Attempt& attempt) {
    return attempt.item.gold.answerable ? "answerable" : "unanswerable";
  });

  std::set<std::string> labels;
  for (const auto& system : comparison.systems)
    for (const auto& scored : system.attempts)
      for (const auto& [label, value] : scored.attempt->item.labels) labels.insert(label);
  for (const auto& label : labels) {
    write_breakdown(document, comparison, label, [&](const Attempt& attempt) {
      return attempt.item.labels.contains(label) ? attempt.item.labels.at(label) : "";
    });
  }
}

}  // namespace rowsight

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "eval/report/sections.h"
#include "util/text.h"

namespace rowsight {
namespace {

struct Entry {
  std::string text;
  ChartPoint point;
};

/// What to show for one method's attempts in a group, given how many it has in all groups.
using Measure = Entry (*)(const Results& group, std::size_t in_all);

bool write_groups(Document& document, const std::string& heading, const Comparison& comparison,
                  const Breakdown& breakdown, Chart chart, Measure measure) {
  const auto& order = breakdown.order;
  std::map<std::pair<std::ptrdiff_t, std::string>, std::map<std::size_t, Results>> groups;
  std::map<std::size_t, std::size_t> totals;  // By the method's place.
  for (std::size_t i = 0; i < comparison.systems.size(); ++i) {
    for (const auto& scored : comparison.systems[i].attempts) {
      const auto name = breakdown.grouping(*scored.attempt);
      if (name.empty()) continue;
      for (const auto& part : split(name, label_separator))
        groups[{std::ranges::find(order, part) - order.begin(), part}][i].push_back(scored);
      ++totals[i];
    }
  }
  if (groups.empty()) return false;

  TextTable table{.header = {"Method"}};
  for (const auto& [group, results] : groups) chart.categories.push_back(group.second);
  table.header.insert(table.header.end(), chart.categories.begin(), chart.categories.end());
  for (const auto& [place, total] : totals) {
    const auto& name = comparison.systems[place].name;
    auto& row = table.rows.emplace_back(1, name);
    auto& series = chart.series.emplace_back(ChartSeries{name});
    for (auto& [group, results] : groups) {
      auto [text, point] = measure(results[place], total);
      point.x = static_cast<double>(row.size() - 1);
      row.push_back(text);
      series.points.push_back(point);
    }
  }
  document.heading(3, heading);
  document.table(table);
  if (groups.size() > 1) document.chart(chart);
  return true;
}

std::string thousands(int number) {
  constexpr int thousand = 1000;
  return number % thousand == 0 && number > 0 ? fmt::format("{}k", number / thousand)
                                              : std::to_string(number);
}

}  // namespace

Breakdown by_table_tokens() {
  const std::vector<std::string> sizes = {"under 2k", "2k to 4k", "over 4k"};
  const auto size = [sizes](const Attempt& attempt) -> std::string {
    const auto tokens = attempt.table_tokens;
    if (tokens == 0) return "not loaded";
    return sizes[tokens < 2000 ? 0 : tokens <= 4000 ? 1 : 2];
  };
  return {"table size in the model's tokens", size, sizes};
}

Breakdown by_ranges(std::string subject, const std::vector<int>& bounds,
                    std::function<double(const Attempt&)> figure) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const auto from = thousands(bounds[i]);
    if (i + 1 == bounds.size())
      names.push_back(from + " or more");
    else if (bounds[i + 1] == bounds[i] + 1)
      names.push_back(from);
    else
      names.push_back((i == 0 ? "" : from + " to ") + "under " + thousands(bounds[i + 1]));
  }
  const auto range = [names, bounds, figure = std::move(figure)](const Attempt& attempt) {
    const double value = figure(attempt);
    if (std::isnan(value) || value < bounds.front()) return std::string();
    return names[std::upper_bound(bounds.begin(), bounds.end(), value) - bounds.begin() - 1];
  };
  return {std::move(subject), range, names};
}

bool write_accuracy_by(Document& document, const std::string& heading, const Comparison& comparison,
                       const Breakdown& breakdown) {
  const auto right = [](const Results& group, std::size_t /*in_all*/) {
    const auto estimate = accuracy(group);
    return Entry{
        group.empty() ? "-" : fmt::format("{} of {}", percent(estimate.mean), group.size()),
        percent_point(0, estimate)};
  };
  return write_groups(
      document, heading, comparison, breakdown,
      {.title = "Accuracy by " + breakdown.subject, .y_label = "Right (%), with 95% intervals"},
      right);
}

bool write_shares(Document& document, const std::string& heading, const Comparison& comparison,
                  const Breakdown& breakdown) {
  const auto share = [](const Results& group, std::size_t in_all) {
    const double part = static_cast<double>(group.size()) / static_cast<double>(in_all);
    return Entry{fmt::format("{} ({})", group.size(), percent(part)), {.y = 100 * part}};
  };
  return write_groups(document, heading, comparison, breakdown,
                      {.title = "Answers by " + breakdown.subject, .y_label = "Share (%)"}, share);
}

void write_breakdowns(Document& document, const Comparison& comparison) {
  const auto write = [&](const Breakdown& breakdown) {
    write_accuracy_by(document, "By " + breakdown.subject, comparison, breakdown);
  };
  write({"kind of question", [](const Attempt& attempt) { return attempt.item.kind; }});
  write(by_table_tokens());
  write(by_ranges("rows in the table", {1, 30, 40, 60, 101},
                  [](const Attempt& attempt) { return static_cast<double>(attempt.table_rows); }));
  write({"answerability", [](const Attempt& attempt) {
           return attempt.item.gold.answerable ? "answerable" : "unanswerable";
         }});

  std::set<std::string> labels;
  for (const auto& system : comparison.systems)
    for (const auto& scored : system.attempts)
      for (const auto& [label, value] : scored.attempt->item.labels) labels.insert(label);
  for (const auto& label : labels) {
    write({label, [&](const Attempt& attempt) {
             return attempt.item.labels.contains(label) ? attempt.item.labels.at(label) : "";
           }});
  }
}

}  // namespace rowsight

#include "eval/report/overviews.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "util/text.h"

namespace rowsight {
namespace {

using Figures = std::vector<double>;

/// Attempts for which `figure` is NaN are left out.
Figures figures_of(const Results& attempts, const std::function<double(const Attempt&)>& figure) {
  Figures figures;
  for (const auto& scored : attempts)
    if (const double value = figure(*scored.attempt); !std::isnan(value)) figures.push_back(value);
  return figures;
}

Figures traced_figures(const Results& attempts, const char* kind, const char* name) {
  return figures_of(attempts, [&](const Attempt& attempt) { return traced(attempt, kind, name); });
}

std::string decimal(double value) { return std::isnan(value) ? "-" : fmt::format("{:.1f}", value); }

std::string greatest(const Figures& figures) {
  return figures.empty() ? "-" : fmt::format("{:.0f}", std::ranges::max(figures));
}

/// Adds a bar in each series.
void add_bars(Chart& chart, const std::string& name, const Figures& values) {
  for (std::size_t i = 0; i < values.size(); ++i)
    chart.series.at(i).points.push_back({static_cast<double>(chart.categories.size()), values[i]});
  chart.categories.push_back(name);
}

/// Returns whether the table has any row.
bool write_part(Document& document, const Comparison& comparison, const TextTable& table,
                const Chart* chart = nullptr) {
  if (table.rows.empty()) return false;
  document.heading(3, comparison.dataset);
  document.table(table);
  if (chart != nullptr) document.chart(*chart);
  return true;
}

double text_score(const Results& attempts, Metric metric) {
  const auto [overlap, judge_passes] = text_scores(attempts);
  return metric == Metric::exact_match ? overlap.exact
         : metric == Metric::bleu      ? overlap.bleu
         : metric == Metric::rouge_l   ? overlap.rouge_l
                                       : judge_passes;
}

/// A method keeps its row where a dataset needs the setting for hierarchical tables.
std::string row_name(std::string name) {
  for (const auto* setting : {"table=hierarchical,", ",table=hierarchical", ":table=hierarchical"})
    name = replace_all(name, setting, "");
  return name;
}

/// With those that the cache answered, so that the order of the questions does not matter.
double calls_of(const Attempt& attempt, const char* name) {
  const double counted = traced(attempt, "count", name);
  const auto cached = std::ranges::count(attempt.answer.trace, "cached", &TraceStep::kind);
  return std::isnan(counted) ? static_cast<double>(attempt.answer.usage.calls)
                             : counted + static_cast<double>(cached);
}

}  // namespace

bool write_main_table(Document& document, const std::vector<Comparison>& comparisons,
                      Metric metric) {
  TextTable table{.header = {"Method"}};
  Chart chart{.title = "Methods on each dataset", .y_label = "Score (%)"};
  auto& names = chart.categories;
  bool any = false;
  for (const auto& [dataset, systems] : comparisons) {
    const auto column = table.header.size();
    table.header.push_back(dataset);
    auto& series = chart.series.emplace_back(ChartSeries{dataset});
    for (const auto& [name, attempts] : systems) {
      const bool has_twin = std::ranges::count(systems, row_name(name), &System::name) > 0;
      const auto label = has_twin ? name : row_name(name);
      const auto row = static_cast<std::size_t>(std::ranges::find(names, label) - names.begin());
      if (row == names.size()) {
        names.push_back(label);
        table.rows.emplace_back(comparisons.size() + 1, "-")[0] = label;
      }
      const auto right = accuracy(attempts);
      const bool is_accuracy = metric == Metric::accuracy;
      const double value = is_accuracy ? right.mean : text_score(attempts, metric);
      if (std::isnan(value)) continue;
      any = true;
      table.rows[row][column] = fmt::format(
          "{} of {}{}", metric == Metric::bleu ? fmt::format("{:.3f}", value) : percent(value),
          attempts.size(), is_accuracy ? " (" + interval(right) + ")" : "");
      const auto x = static_cast<double>(row);
      series.points.push_back(is_accuracy ? percent_point(x, right) : ChartPoint{x, 100 * value});
    }
  }
  if (!any) return false;
  document.table(table);
  document.chart(chart);
  return true;
}

bool write_shared_questions(Document& document, const Comparison& comparison) {
  std::map<std::string, std::size_t> askers;
  for (const auto& system : comparison.systems)
    for (const auto& scored : system.attempts) ++askers[scored.attempt->item.id];
  TextTable table{.header = {"Method", "n", "Right", "95% interval", "Errors", "Prompts",
                             "Prompt tokens", "Generated tokens", "Seconds"}};
  for (const auto& system : comparison.systems) {
    auto shared = system.attempts;
    std::erase_if(shared, [&](const ScoredAttempt& scored) {
      return askers[scored.attempt->item.id] < comparison.systems.size();
    });
    if (shared.empty()) return false;
    const auto right = accuracy(shared);
    const auto spent = cost(shared);
    table.rows.push_back({system.name, std::to_string(shared.size()), percent(right.mean),
                          interval(right), std::to_string(honesty(shared).errors),
                          decimal(spent.calls), decimal(spent.prompt_tokens),
                          decimal(spent.generated_tokens), decimal(spent.seconds)});
  }
  return write_part(document, comparison, table);
}

bool write_reasoning_length(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Right answers", "Their mean tokens", "Wrong answers",
                             "Their mean tokens"}};
  Chart chart{.title = "Length of reasoning",
              .y_label = "Mean tokens generated",
              .series = {{"right"}, {"wrong"}}};
  for (const auto& system : comparison.systems) {
    auto& row = table.rows.emplace_back(1, system.name);
    Figures means;
    for (const bool right : {true, false}) {
      const auto tokens = figures_of(system.attempts, [&](const Attempt& attempt) {
        const auto generated = static_cast<double>(attempt.answer.usage.generated_tokens);
        return is_right(attempt) == right && generated > 0 ? generated : std::nan("");
      });
      means.push_back(mean(tokens));
      row.insert(row.end(), {std::to_string(tokens.size()), decimal(means.back())});
    }
    add_bars(chart, system.name, means);
  }
  return write_part(document, comparison, table, &chart);
}

bool write_calls(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Mean calls", "Most calls", "Mean samples", "Most samples",
                             "Coarse stage", "Fine stage", "Refused steps"}};
  Chart chart{.title = "Calls and samples",
              .y_label = "Mean for a question",
              .series = {{"calls"}, {"samples"}}};
  for (const auto& system : comparison.systems) {
    auto& row = table.rows.emplace_back(1, system.name);
    Figures means;
    for (const auto* name : {"calls", "samples"}) {
      const auto counts = figures_of(
          system.attempts, [&](const Attempt& attempt) { return calls_of(attempt, name); });
      means.push_back(mean(counts));
      row.insert(row.end(), {decimal(means.back()), greatest(counts)});
    }
    for (const auto* name : {"coarse", "fine", "refused"})
      row.push_back(decimal(mean(traced_figures(system.attempts, "chain", name))));
    add_bars(chart, system.name, means);
  }
  return write_part(document, comparison, table, &chart);
}

bool write_skipped(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Replies", "Mean passes", "Mean units", "Mean units skipped",
                             "Replies that skip any"}};
  for (const auto& [name, attempts] : comparison.systems) {
    const auto skipped = traced_figures(attempts, "walk", "skipped");
    if (skipped.empty()) continue;
    const auto skipping = std::ranges::count_if(skipped, [](double units) { return units > 0; });
    table.rows.push_back(
        {name, std::to_string(skipped.size()),
         decimal(mean(traced_figures(attempts, "walk", "passes"))),
         decimal(mean(traced_figures(attempts, "walk", "units"))), decimal(mean(skipped)),
         percent(static_cast<double>(skipping) / static_cast<double>(skipped.size()))});
  }
  return write_part(document, comparison, table);
}

}  // namespace rowsight

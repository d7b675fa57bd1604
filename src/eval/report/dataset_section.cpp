#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "eval/report/sections.h"
#include "util/text.h"

namespace rowsight {
namespace {

void write_accuracy(Document& document, const Comparison& comparison) {
  constexpr std::size_t longest_reply = 60;
  TextTable table{.header = {"Method", "n", "Right", "95% interval", "Exact match", "BLEU",
                             "ROUGE-L", "Judge passes"}};
  Chart chart{.title = "Accuracy, with 95% intervals", .y_label = "Right (%)", .series = {{}}};
  const auto add_bar = [&](const std::string& name, const Estimate& estimate) {
    chart.series[0].points.push_back(
        percent_point(static_cast<double>(chart.categories.size()), estimate));
    chart.categories.push_back(name);
  };
  for (const auto& [name, attempts] : comparison.systems) {
    const auto right = accuracy(attempts);
    const auto [overlap, judge_passes] = text_scores(attempts);
    table.rows.push_back({name, std::to_string(attempts.size()), percent(right.mean),
                          interval(right), percent(overlap.exact),
                          fmt::format("{:.3f}", overlap.bleu),
                          fmt::format("{:.3f}", overlap.rouge_l), percent(judge_passes)});
    add_bar(name, right);
  }
  const auto [reply, share] = constant_guess(comparison);
  add_bar("constant guess", {share, share, share});
  document.heading(3, "Accuracy");
  document.table(table);
  document.paragraph(fmt::format("The best constant guess, \"{}\", gets {}.",
                                 abbreviate(reply, longest_reply), percent(share)));
  document.chart(chart);
}

void write_differences(Document& document, const Comparison& comparison) {
  const auto& first = comparison.systems[0];
  TextTable table{.header = {"Against", "Shared questions", "Difference (points)", "95% interval",
                             "Only " + first.name + " right", "Only the other right"}};
  Chart chart{.title = "Lead of " + first.name + ", with 95% intervals",
              .y_label = "Percentage points",
              .series = {{}}};
  for (const auto& other : std::span(comparison.systems).subspan(1)) {
    const auto [difference, shared, only_first, only_second] =
        paired_difference(first.attempts, other.attempts);
    if (shared == 0) continue;
    chart.series[0].points.push_back(
        percent_point(static_cast<double>(table.rows.size()), difference));
    chart.categories.push_back("over " + other.name);
    table.rows.push_back({other.name, std::to_string(shared),
                          fmt::format("{:+.1f}", 100 * difference.mean), interval(difference),
                          std::to_string(only_first), std::to_string(only_second)});
  }
  if (table.rows.empty()) return;
  document.heading(3, "Paired differences");
  document.table(table);
  document.chart(chart);
}

void write_cost(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Median seconds", "Mean seconds", "Calls", "Rows read",
                             "Prompt tokens", "Generated tokens"}};
  Chart by_time{.kind = ChartKind::scatter,
                .title = "Accuracy against time",
                .x_label = "Mean seconds a question",
                .y_label = "Right (%)"};
  auto by_tokens = by_time;
  by_tokens.title = "Accuracy against tokens";
  by_tokens.x_label = "Mean tokens a question, computed and generated";
  for (const auto& [name, attempts] : comparison.systems) {
    const auto spent = cost(attempts);
    const auto right = accuracy(attempts);
    auto& row = table.rows.emplace_back(1, name);
    for (const double seconds : {spent.median_seconds, spent.seconds})
      row.push_back(fmt::format("{:.2f}", seconds));
    for (const double count :
         {spent.calls, spent.rows_read, spent.prompt_tokens, spent.generated_tokens})
      row.push_back(fmt::format("{:.1f}", count));
    by_time.series.push_back({name, {percent_point(spent.seconds, right)}});
    by_tokens.series.push_back(
        {name, {percent_point(spent.prompt_tokens + spent.generated_tokens, right)}});
  }
  document.heading(3, "Cost of a question");
  document.table(table);
  document.chart(by_time);
  document.chart(by_tokens);
}

void write_honesty(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Precision", "Coverage", "Unanswerable questions",
                             "Declined", "as unanswerable", "as unsure", "Errors"}};
  for (const auto& [name, attempts] : comparison.systems) {
    const auto figures = honesty(attempts);
    table.rows.push_back({name, percent(figures.precision), percent(figures.coverage),
                          std::to_string(figures.unanswerable), percent(figures.declined),
                          percent(figures.declined_as_unanswerable),
                          percent(figures.declined_as_unsure), std::to_string(figures.errors)});
  }
  document.heading(3, "Knowing when it does not know");
  document.table(table);
}

/// The first point that reaches the coverage. Ties in confidence can carry it well beyond.
std::string precision_at(const std::vector<CurvePoint>& curve, double coverage) {
  const auto point = std::ranges::lower_bound(curve, coverage, {}, &CurvePoint::coverage);
  if (point == curve.end()) return "-";
  return fmt::format("{} of {:.0f}%", percent(point->precision), 100 * point->coverage);
}

void write_curve(Document& document, const Comparison& comparison) {
  TextTable table{.header = {"Method", "Surest quarter", "Surest half", "Surest three quarters",
                             "Every guess"}};
  Chart chart{.kind = ChartKind::line,
              .title = "Precision against coverage",
              .x_label = "Questions kept, most confident first (%)",
              .y_label = "Right among them (%)"};
  for (const auto& [name, attempts] : comparison.systems) {
    const auto curve = precision_coverage(attempts);
    auto& row = table.rows.emplace_back(1, name);
    for (const double coverage : {0.25, 0.5, 0.75, curve.empty() ? 1 : curve.back().coverage})
      row.push_back(precision_at(curve, coverage));
    auto& series = chart.series.emplace_back(ChartSeries{name});
    for (const auto& point : curve)
      series.points.push_back({100 * point.coverage, 100 * point.precision});
  }
  document.paragraph(
      "Keeping only the most confident guesses: the share that is right, of the share of questions "
      "kept. Guesses of equal confidence are kept together.");
  document.table(table);
  document.chart(chart);
}

}  // namespace

std::string percent(double share) {
  return std::isnan(share) ? "-" : fmt::format("{:.1f}%", 100 * share);
}

std::string interval(const Estimate& estimate) {
  return fmt::format("{:.1f} to {:.1f}", 100 * estimate.low, 100 * estimate.high);
}

ChartPoint percent_point(double x, const Estimate& estimate) {
  return {x, 100 * estimate.mean, Range{100 * estimate.low, 100 * estimate.high}};
}

void write_dataset(Document& document, const Comparison& comparison) {
  document.heading(2, comparison.dataset);
  write_accuracy(document, comparison);
  write_differences(document, comparison);
  write_cost(document, comparison);
  write_honesty(document, comparison);
  write_curve(document, comparison);
  write_breakdowns(document, comparison);
  write_failures(document, comparison);
}

}  // namespace rowsight

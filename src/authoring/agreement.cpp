#include "authoring/agreement.h"

#include <cmath>
#include <functional>

namespace rowsight::authoring {
namespace {

/// RUST-BENCH counts 4 and 5 as high.
constexpr int high_rating = 4;

/// A decision's class in one respect; empty if it has none.
using Coding = std::function<std::string(const Decision&)>;

double hundredths(double number) { return std::round(100 * number) / 100; }

Figures outcomes(std::span<const Reviewed> questions) {
  std::map<std::string, std::map<std::string, int>> counts;
  for (const auto& [kind, decisions] : questions) ++counts[kind][decisions.state()];
  auto rows = Figures::array();
  for (auto& [kind, states] : counts) {
    Figures row = {{"kind", kind}};
    for (const auto* state : {"open", "flagged", "disputed", "accepted", "corrected", "discarded"})
      row[state] = states[state];
    row["discarded (%)"] = percentage(
        states["discarded"], states["accepted"] + states["corrected"] + states["discarded"]);
    rows.push_back(std::move(row));
  }
  return rows;
}

int rating_in(const Decision& decision, const char* name) {
  return decision.value("ratings", Decision::object()).value(name, 0);
}

Figures ratings(std::span<const Reviewed> questions) {
  auto rows = Figures::array();
  for (const auto* name : rating_names) {
    int count = 0;
    int high = 0;
    double sum = 0;
    for (const auto& question : questions) {
      for (const auto& decision : question.decisions.latest) {
        const int rating = rating_in(decision, name);
        count += rating > 0 ? 1 : 0;
        high += rating >= high_rating ? 1 : 0;
        sum += rating;
      }
    }
    if (count > 0)
      rows.push_back({{"rating", name},
                      {"given", count},
                      {"mean", hundredths(sum / count)},
                      {"4 or 5 (%)", percentage(high, count)}});
  }
  return rows;
}

/// Cohen's kappa is null where both reviewers always chose the same one class.
void add_agreement(Figures& rows, std::span<const Reviewed> questions, const std::string& subject,
                   const Coding& coding) {
  std::map<std::string, std::pair<double, double>> margins;
  int pairs = 0;
  double same = 0;
  for (const auto& question : questions) {
    const auto& first = question.decisions.first;
    if (first.size() < 2) continue;
    const auto one = coding(first[0]);
    const auto other = coding(first[1]);
    if (one.empty() || other.empty()) continue;
    ++pairs;
    same += one == other ? 1 : 0;
    ++margins[one].first;
    ++margins[other].second;
  }
  if (pairs == 0) return;
  double by_chance = 0;
  for (const auto& [name, counts] : margins)
    by_chance += counts.first * counts.second / pairs / pairs;
  const auto kappa = margins.size() > 1
                         ? Figures(hundredths((same / pairs - by_chance) / (1 - by_chance)))
                         : Figures();
  rows.push_back({{"on", subject},
                  {"questions", pairs},
                  {"agreement (%)", percentage(same, pairs)},
                  {"Cohen's kappa", kappa}});
}

}  // namespace

Figures review_figures(std::span<const Reviewed> questions) {
  auto agreement = Figures::array();
  add_agreement(agreement, questions, "verdict",
                [](const Decision& decision) { return decision.value("verdict", ""); });
  for (const auto* name : rating_names) {
    add_agreement(agreement, questions, std::string(name) + " of 4 or 5",
                  [&](const Decision& decision) {
                    const int rating = rating_in(decision, name);
                    return rating == 0 ? "" : rating >= high_rating ? "high" : "low";
                  });
  }
  return {
      {"Outcomes", outcomes(questions)}, {"Ratings", ratings(questions)}, {"Agreement", agreement}};
}

}  // namespace rowsight::authoring

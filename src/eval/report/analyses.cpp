#include "eval/report/analyses.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "eval/classes.h"
#include "eval/report/overviews.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Comparisons = std::vector<Comparison>;
/// Returns whether it had anything to show.
using Writer = std::function<bool(Document&, const Comparisons&)>;

struct Analysis {
  std::string name;
  std::string heading;
  std::string note;
  Writer write;
};

Writer main_table(Metric metric) {
  return [metric](Document& document, const Comparisons& all) {
    return write_main_table(document, all, metric);
  };
}

Writer for_each_dataset(std::function<bool(Document&, const Comparison&)> write) {
  return [write = std::move(write)](Document& document, const Comparisons& all) {
    bool any = false;
    for (const auto& comparison : all) any |= write(document, comparison);
    return any;
  };
}

Writer accuracy_by(Breakdown breakdown) {
  return for_each_dataset(
      [breakdown = std::move(breakdown)](Document& document, const Comparison& comparison) {
        return write_accuracy_by(document, comparison.dataset, comparison, breakdown);
      });
}

Writer accuracy_by_size(std::string subject, const std::vector<int>& bounds,
                        std::int64_t Attempt::* size) {
  return accuracy_by(by_ranges(std::move(subject), bounds, [size](const Attempt& attempt) {
    return static_cast<double>(attempt.*size);
  }));
}

bool write_passes(Document& document, const Comparison& comparison) {
  const auto passes = by_ranges("number of passes", {0, 1, 2, 3, 4}, [](const Attempt& attempt) {
    return traced(attempt, "walk", "passes");
  });
  return write_shares(document, comparison.dataset + ": passes made", comparison, passes) &&
         write_accuracy_by(document, comparison.dataset + ": accuracy", comparison, passes);
}

bool write_chain_length(Document& document, const Comparison& comparison) {
  std::map<std::string, double> lengths;  // By question. The first method with a chain decides.
  for (const auto& system : comparison.systems)
    for (const auto& [attempt, score] : system.attempts)
      if (const double length = traced(*attempt, "chain", "operations"); !std::isnan(length))
        lengths.emplace(attempt->item.id, length);
  const auto length = [&](const Attempt& attempt) {
    return lengths.contains(attempt.item.id) ? lengths.at(attempt.item.id) : std::nan("");
  };
  return write_accuracy_by(document, comparison.dataset, comparison,
                           by_ranges("operations in the chain", {0, 1, 2, 3, 4, 5}, length));
}

Breakdown by_class(const std::string& scheme) {
  const auto name = [scheme](const Attempt& attempt) -> std::string {
    if (!falls_under(attempt, scheme)) return "";
    const auto& judgement = attempt.judgement;
    return judgement && judgement->classes.contains(scheme) ? judgement->classes.at(scheme)
                                                            : "not judged";
  };
  return {"class", name, classes_of(scheme)};
}

/// The other methods, on the questions that the first got right.
Comparison where_first_is_right(const Comparison& comparison) {
  std::set<std::string> right;
  for (const auto& [attempt, score] : comparison.systems.at(0).attempts)
    if (is_right(*attempt)) right.insert(attempt->item.id);
  auto others = comparison;
  others.systems.erase(others.systems.begin());
  for (auto& system : others.systems)
    std::erase_if(system.attempts,
                  [&](auto& scored) { return !right.contains(scored.attempt->item.id); });
  return others;
}

Analysis classes(const std::string& scheme, const std::string& heading) {
  const auto write = [scheme](Document& document, const Comparison& comparison) {
    const auto breakdown = by_class(scheme);
    if (!write_shares(document, comparison.dataset, comparison, breakdown)) return false;
    if (scheme == "rot-errors") {
      write_shares(document,
                   comparison.dataset + ", where " + comparison.systems[0].name + " is right",
                   where_first_is_right(comparison), breakdown);
    }
    return true;
  };
  return {
      scheme, heading,
      "The classes are model-labelled, by the judge of report --judge. It sees each method's last "
      "request and reply, without hidden thinking.",
      for_each_dataset(write)};
}

const std::vector<Analysis>& analyses() {
  static const std::vector<Analysis> known = {
      {"accuracy", "Accuracy", "Each dataset's own score, with its 95% interval.",
       main_table(Metric::accuracy)},
      {"exact-match", "Exact match", "Whatever the case and punctuation.",
       main_table(Metric::exact_match)},
      {"bleu", "BLEU", "The mean of the sentence scores.", main_table(Metric::bleu)},
      {"rouge-l", "ROUGE-L", "The mean F-measure, over all questions.",
       main_table(Metric::rouge_l)},
      {"judge", "Judge passes", "The share that report --judge grades 4 or 5.",
       main_table(Metric::judge)},
      {"shared-questions", "On the same questions",
       "Only the questions that every method was asked. Costs are means for a question.",
       for_each_dataset(write_shared_questions)},
      {"passes", "Passes",
       "Passes are counted from the lines that open with a row's or column's number.",
       for_each_dataset(write_passes)},
      {"skipped", "Rows skipped",
       "A unit is a row, column or cell. It is skipped if no pass visits it.",
       for_each_dataset(write_skipped)},
      classes("pass-reasons", "Reasons for a second pass"),
      classes("rot-errors", "Errors, in RoT's classes"),
      classes("rust-bench-errors", "Errors, in RUST-BENCH's classes"),
      {"reasoning-length", "Length of reasoning",
       "All tokens generated for a question, hidden thinking included.",
       for_each_dataset(write_reasoning_length)},
      {"cells", "Table size in cells", "Rows times columns.",
       accuracy_by_size("cells in the table", {1, 50, 100, 200, 400}, &Attempt::table_cells)},
      {"tokens", "Table size in tokens", "Small, medium and large, as in the CFMS paper.",
       accuracy_by(by_table_tokens())},
      {"long-tokens", "Size of long tables", "In the model's tokens.",
       accuracy_by_size("tokens in the table", {1, 10'000, 20'000, 35'000, 50'000},
                        &Attempt::table_tokens)},
      {"calls", "Calls",
       "A call may draw many samples. Calls that the cache answered are counted too. The last "
       "three "
       "columns are means for cfms, which makes one more call to answer.",
       for_each_dataset(write_calls)},
      {"chain-length", "Chain length",
       "Every method's questions are grouped by the valid operations that cfms took on them.",
       for_each_dataset(write_chain_length)}};
  return known;
}

const Analysis* find_analysis(const std::string& name) {
  const auto found = std::ranges::find(analyses(), name, &Analysis::name);
  return found == analyses().end() ? nullptr : &*found;
}

}  // namespace

void check_analyses(const std::vector<std::string>& names) {
  for (const auto& name : names) {
    if (find_analysis(name) != nullptr) continue;
    std::vector<std::string> known;
    for (const auto& analysis : analyses()) known.push_back(analysis.name);
    throw UsageError("There is no analysis '" + name + "'; choose from " + join(known, ", ") + ".");
  }
}

std::vector<std::string> analyses_of(const RunHeader& header) {
  if (!header.settings.contains("analyses")) return {};
  auto names = split(header.settings.at("analyses"), ", ");
  std::erase_if(names, [](const std::string& name) { return find_analysis(name) == nullptr; });
  return names;
}

void write_analysis(Document& document, const std::string& name, const Comparisons& comparisons) {
  check_analyses({name});
  const auto& analysis = *find_analysis(name);
  document.heading(2, analysis.heading);
  document.paragraph(analysis.note);
  if (!analysis.write(document, comparisons)) document.paragraph("The logs hold nothing for this.");
}

}  // namespace rowsight

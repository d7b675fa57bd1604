// fit_ranker fit WEIGHTS PRIORS DATASET[@TABLES[@IMPORTANCE]]...   improves the WEIGHTS file
// fit_ranker check WEIGHTS DATASET[@TABLES]...                     lists its misses
// TABLES is a shell pattern for the tables to take questions from. No model is used.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iostream>

#include "optimise.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::vector<Item> items_of(const std::vector<std::string>& spec) {
  Control control;
  auto items = load_dataset(spec[0], control).items;
  if (spec.size() > 1)
    std::erase_if(items, [&](const Item& item) { return !fits({.tables = item.tables}, spec[1]); });
  return items;
}

double score_of(const Choice& choice, const Weights& weights) {
  Scorecard card(weights);
  card.add(choice.features);
  return card.total();
}

void show(std::string_view mark, const Choice& choice, const Weights& weights) {
  fmt::print("  {} {:.1f} {}\n", mark, score_of(choice, weights), choice.sql);
  if (environment("ROWSIGHT_SHOW_FEATURES").empty()) return;
  for (const auto& [name, value] : choice.features)
    if (weights.contains(name)) fmt::print(" [{} {:.1f}]", name, weights.at(name) * value);
  fmt::print("\n");
}

void report(const std::string& name, std::span<const Example> examples, const Weights& weights,
            bool misses) {
  int answerable = 0;
  int right = 0;
  int reachable = 0;
  for (const auto& example : examples) {
    if (!example.item->gold.answerable) continue;
    ++answerable;
    auto ranked = example.choices;
    ranked.pop_back();
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](const Choice& choice) { return score_of(choice, weights); });
    const auto first_right = std::ranges::find_if(ranked, &Choice::right);
    const bool found = first_right != ranked.end();
    reachable += found ? 1 : 0;
    if (found && first_right == ranked.begin()) {
      ++right;
    } else if (misses) {
      fmt::print("{} {} => {}\n", example.item->id, example.item->question,
                 abbreviate(gold_text(example.item->gold), 50));
      if (!ranked.empty()) show("chose", ranked.front(), weights);
      if (found) show("right", *first_right, weights);
    }
  }
  fmt::print("{}: {} answerable, first candidate right for {}, some candidate for {}\n", name,
             answerable, right, reachable);
}

std::string weights_file(const Weights& weights) {
  std::string text = "# Written by fitting/fit.sh: a feature, a tab and its weight.\n";
  for (const auto& [name, weight] : std::map(weights.begin(), weights.end()))
    text += fmt::format("{}\t{:.2f}\n", name, weight);
  return text;
}

void run(const std::vector<std::string>& arguments) {
  const bool fitting = arguments.at(0) == "fit";
  auto weights = parse_weights(read_file(arguments.at(1)));
  std::deque<std::vector<Item>> datasets;
  std::vector<Example> examples;
  ResultCache cache;
  for (std::size_t i = fitting ? 3 : 2; i < arguments.size(); ++i) {
    const auto spec = split(arguments[i], "@");
    auto collected = collect_examples(datasets.emplace_back(items_of(spec)), weights, cache);
    report(spec[0], collected, weights, !fitting);
    for (auto& example : collected) {
      if (spec.size() > 2) example.importance = std::stod(spec[2]);
      examples.push_back(std::move(example));
    }
  }
  if (!fitting) return;
  weights = optimise(examples, parse_weights(read_file(arguments.at(2))));
  report("after fitting", examples, weights, false);
  write_file_atomically(arguments[1], weights_file(weights));
}

}  // namespace
}  // namespace rowsight

int main(int argc, char** argv) {
  try {
    rowsight::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

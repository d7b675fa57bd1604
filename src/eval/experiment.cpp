#include "eval/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "eval/json.h"
#include "eval/report/analyses.h"
#include "methods/method.h"
#include "rowsight/eval.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

using nlohmann::json;
using Texts = std::vector<std::string>;

constexpr int newest_version = 1;

/// A contest before its dataset is loaded.
struct Entry {
  std::string dataset;
  Texts methods;
  bool raw_layout = false;
  std::size_t sample = 0;
};

/// A misspelt field would silently change an experiment.
void refuse_unknown_fields(const json& object, const Texts& known) {
  for (const auto& [name, value] : object.items())
    if (std::ranges::count(known, name) == 0)
      throw UsageError(
          fmt::format("An experiment has no field '{}'{}", name, did_you_mean(name, known)));
}

/// Where each of the file's datasets is, once the user has had a say.
std::map<std::string, std::string> places_of(const json& datasets, const Texts& given) {
  std::map<std::string, std::string> places;
  Texts names;
  for (const auto& [name, place] : datasets.items()) {
    places[name] = text_from(place);
    names.push_back(name);
  }
  for (const auto& text : given) {
    const auto name = text.substr(0, text.find('='));
    if (name == text || !places.contains(name)) {
      throw UsageError(
          fmt::format("With an experiment, give a dataset as NAME=PATH, where NAME is one of {}.",
                      join(names, ", ")));
    }
    places[name] = text.substr(name.size() + 1);
  }
  for (const auto& [name, place] : places)
    if (place.empty())
      throw UsageError(fmt::format("The experiment needs your dataset '{0}'; add {0}=PATH.", name));
  return places;
}

std::vector<Entry> entries_in(const json& file, const EvalOptions& options, bool thinking) {
  const auto places = places_of(file.at("datasets"), options.datasets);
  std::vector<Entry> entries;
  for (const auto& run : file.at("runs")) {
    refuse_unknown_fields(run, {"datasets", "methods", "thinking_methods", "raw_layout", "sample"});
    const bool has_own = thinking && run.contains("thinking_methods");
    const auto methods = run.at(has_own ? "thinking_methods" : "methods").get<Texts>();
    for (const auto& name : run.at("datasets").get<Texts>()) {
      if (!places.contains(name))
        throw UsageError(
            fmt::format("A run names '{}'; add it to the experiment's datasets.", name));
      entries.push_back({places.at(name), methods, run.value("raw_layout", false),
                         run.value("sample", std::size_t{0})});
    }
  }
  std::set<std::string> joined;
  for (const auto& entry : std::vector(entries))
    if (!options.methods.empty() && joined.insert(entry.dataset).second)
      entries.push_back({entry.dataset, options.methods, options.raw_layout, entry.sample});
  return entries;
}

/// Fills the experiment's title and analyses.
std::vector<Entry> read_experiment(const EvalOptions& options, bool thinking,
                                   Experiment& experiment) {
  const auto text = read_file(options.experiment);
  try {
    const auto file = json::parse(text);
    if (file.value("version", newest_version) > newest_version)
      throw UsageError("The experiment was written for a later release; upgrade rowsight.");
    refuse_unknown_fields(file, {"version", "title", "datasets", "runs", "analyses"});
    experiment.title = file.at("title");
    experiment.analyses = file.value("analyses", Texts());
    check_analyses(experiment.analyses);
    return entries_in(file, options, thinking);
  } catch (const json::exception& fault) {
    throw UsageError(
        fmt::format("'{}' is not an experiment: {}.", options.experiment.string(), reason(fault)));
  }
}

std::vector<Entry> plain_entries(const EvalOptions& options) {
  if (options.datasets.empty())
    throw UsageError("Name a dataset: a path, or wikitq, tabfact, hitab or tablebench.");
  std::vector<Entry> entries;
  entries.reserve(options.datasets.size());
  for (const auto& dataset : options.datasets)
    entries.push_back(
        {dataset, options.methods.empty() ? Texts{"auto"} : options.methods, options.raw_layout});
  return entries;
}

/// A mistyped --exclude would silently let tuning questions into a result.
void refuse_idle_patterns(const std::vector<std::string>& patterns,
                          const std::vector<Contest>& contests) {
  for (const auto& pattern : patterns) {
    const auto fitting = [&](const Item& item) { return fits(item, pattern); };
    if (std::ranges::none_of(
            contests, [&](auto& c) { return std::ranges::any_of(c.dataset.items, fitting); }))
      throw UsageError(fmt::format(
          "No question's id, table or kind fits '{}'; a pattern must fit the whole name, and * "
          "stands for any text.",
          pattern));
  }
}

/// A log knows an answer by its dataset's name, its method and its question.
void refuse_repeats(const std::vector<Contest>& contests) {
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& contest : contests)
    for (const auto& method : contest.methods)
      if (!seen.emplace(contest.dataset.name, method).second)
        throw UsageError(fmt::format("{} would run twice on a dataset called '{}'; run them apart.",
                                     method, contest.dataset.name));
}

/// With one seed, a smaller sample is part of a larger one.
std::vector<Item> sampled(const std::vector<Item>& items, const EvalOptions& options,
                          std::size_t sample) {
  auto selection = options.selection;
  if (selection.sample == 0) selection.sample = sample;
  if (options.scale) {
    const auto whole =
        selection.sample > 0 ? selection.sample : select_items(items, selection).size();
    const double scaled = std::round(static_cast<double>(whole) * *options.scale);
    selection.sample = static_cast<std::size_t>(std::clamp(scaled, 1.0, 1e9));
  }
  return select_items(items, selection);
}

}  // namespace

Experiment load_experiment(const EvalOptions& options, bool thinking, Control& control) {
  if (options.scale && !(*options.scale > 0)) throw UsageError("--scale must be more than 0.");
  Experiment experiment;
  const auto entries = options.experiment.empty() ? plain_entries(options)
                                                  : read_experiment(options, thinking, experiment);
  for (const auto& entry : entries)
    for (const auto& method : entry.methods) find_method(method);
  auto& contests = experiment.contests;
  for (const auto& entry : entries)
    contests.push_back(
        {load_dataset(entry.dataset, control, entry.raw_layout), entry.methods, entry.raw_layout});
  refuse_repeats(contests);
  refuse_idle_patterns(options.selection.only, contests);
  refuse_idle_patterns(options.selection.exclude, contests);
  for (std::size_t i = 0; i < entries.size(); ++i)
    contests[i].dataset.items = sampled(contests[i].dataset.items, options, entries[i].sample);
  std::erase_if(contests, [](const Contest& contest) {
    return contest.dataset.items.empty() || contest.methods.empty();
  });
  if (contests.empty())
    throw UsageError("There is no question to ask; check the dataset and the selection.");
  return experiment;
}

}  // namespace rowsight

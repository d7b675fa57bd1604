#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "eval/dataset.h"
#include "rowsight/eval.h"
#include "util/files.h"

namespace rowsight {
namespace {

bool wanted(const Item& item, const Selection& selection) {
  const auto fitting = [&](const std::string& pattern) { return fits(item, pattern); };
  return (selection.only.empty() || std::ranges::any_of(selection.only, fitting)) &&
         std::ranges::none_of(selection.exclude, fitting);
}

}  // namespace

bool fits(const Item& item, const std::string& pattern) {
  const auto fitting = [&](const std::string& name) {
    return name == pattern || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  };
  return fitting(item.id) || fitting(item.kind) || std::ranges::any_of(item.tables, fitting);
}

std::vector<Item> select_items(const std::vector<Item>& items, const Selection& selection) {
  if (selection.every == 0) throw UsageError("--every must be 1 or more.");
  if (selection.offset >= selection.every)
    throw UsageError("--offset counts from 0, and must be less than --every.");

  // Sorting by a hash shuffles alike everywhere, and keeps the order when questions are added.
  std::vector<std::pair<std::string, std::size_t>> shuffled;
  for (std::size_t i = 0; i < items.size(); ++i)
    if (i % selection.every == selection.offset && wanted(items[i], selection))
      shuffled.emplace_back(sha256(fmt::format("{}:{}", selection.seed, items[i].id)), i);
  std::ranges::sort(shuffled);

  std::vector<std::size_t> places;
  for (auto i = selection.skip; i < shuffled.size(); ++i)
    if (selection.sample == 0 || places.size() < selection.sample)
      places.push_back(shuffled[i].second);
  std::ranges::sort(places);

  std::vector<Item> chosen;
  chosen.reserve(places.size());
  for (const auto place : places) chosen.push_back(items[place]);
  return chosen;
}

}  // namespace rowsight

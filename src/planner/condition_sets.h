#pragma once

#include <algorithm>
#include <vector>

#include "planner/ground/grounding.h"

namespace rowsight {

using Conditions = std::vector<const Condition*>;

/// The likeliest sets of conditions that use no word twice and can hold together.
std::vector<Conditions> choose_conditions(const Grounding& grounding, const Weights& weights);

/// One step of a beam search: keeps the items with the highest `score`, best first.
template <typename Item>
void keep_best(std::vector<Item>& items, std::size_t most) {
  std::ranges::stable_sort(items, std::greater(), &Item::score);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), most)),
              items.end());
}

}  // namespace rowsight

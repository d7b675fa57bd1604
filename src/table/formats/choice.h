#pragma once

#include <span>
#include <string>
#include <vector>

namespace rowsight::load {

/// The index of the name that `--sheet` asks for, in any letter case or by its number from 1.
/// Throws an `Error` that lists the names when there is none.
std::size_t find_wanted(std::span<const std::string> names, const std::string& wanted);

/// Leaves only the item with the wanted `name`; all of them if `wanted` is empty.
template <typename Item>
void keep_wanted(std::vector<Item>& items, const std::string& wanted) {
  if (wanted.empty() || items.empty()) return;
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  auto chosen = std::move(items[find_wanted(names, wanted)]);
  items = {std::move(chosen)};
}

}  // namespace rowsight::load

// Short names for the standard library's list and text operations. With them the methods need
// neither <ranges> nor fmt, which would double the time to compile and lint their many short files.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace rowsight::papers {

using Texts = std::vector<std::string>;
/// Rows or columns, counted from 0.
using Places = std::vector<std::size_t>;

template <typename Item, typename Change>
auto mapped(const std::vector<Item>& items, Change change) {
  std::vector<std::decay_t<decltype(change(items[0]))>> changed;
  std::transform(items.begin(), items.end(), std::back_inserter(changed), change);
  return changed;
}

template <typename Item, typename Wanted>
std::optional<std::size_t> place_of(const std::vector<Item>& items, const Wanted& wanted) {
  const auto found = std::find(items.begin(), items.end(), wanted);
  return found == items.end() ? std::nullopt : std::optional<std::size_t>(found - items.begin());
}

template <typename Item, typename Wanted>
bool has(const std::vector<Item>& items, const Wanted& wanted) {
  return place_of(items, wanted).has_value();
}

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// 0, 1, ... up to `count`, which is left out.
inline Places first_places(std::size_t count) {
  Places places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

/// The places that hold true.
inline Places flagged(const std::vector<bool>& flags) {
  auto places = first_places(flags.size());
  std::erase_if(places, [&](std::size_t place) { return !flags[place]; });
  return places;
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
  return (std::ostringstream() << ... << parts).str();
}

}  // namespace rowsight::papers

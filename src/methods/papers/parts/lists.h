// Small helpers for lists and text. With them the methods need neither <ranges> nor fmt, which
// would double the time to compile and lint each of their many short files.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rowsight::papers {

using Texts = std::vector<std::string>;
/// Rows or columns, counted from 0.
using Places = std::vector<std::size_t>;

template <typename Item, typename Change>
auto mapped(const std::vector<Item>& items, Change change) {
  std::vector<std::decay_t<decltype(change(items[0]))>> changed;
  changed.reserve(items.size());
  for (const auto& item : items) changed.push_back(change(item));
  return changed;
}

template <typename Item, typename Wanted>
std::optional<std::size_t> place_of(const std::vector<Item>& items, const Wanted& wanted) {
  for (std::size_t i = 0; i < items.size(); ++i)
    if (items[i] == wanted) return i;
  return std::nullopt;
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
  for (std::size_t i = 0; i < count; ++i) places[i] = i;
  return places;
}

/// Texts and whole numbers, one after the other.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto add = [&]<typename Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part>)
      text += std::to_string(part);
    else
      text += part;
  };
  (add(parts), ...);
  return text;
}

}  // namespace rowsight::papers

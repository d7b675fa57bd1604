#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace rowsight::authoring {

/// Draws that are the same on every machine, which the standard distributions' are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  std::uint32_t seed() { return static_cast<std::uint32_t>(engine_() >> 33); }
  /// There must be an item.
  const auto& one_of(const auto& items) { return items[below(items.size())]; }

  template <typename Item>
  std::vector<Item> shuffled(std::vector<Item> items) {
    for (auto left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    return items;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace rowsight::authoring

#include "reader/shortcuts/candidates.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "reader/shortcuts/embedding.h"

namespace rowsight {

std::vector<std::size_t> distant_pairs(Model& embedder, std::span<const Pair> pairs,
                                       std::size_t count, Control& control) {
  std::map<std::string_view, std::vector<std::size_t>> by_left;
  for (std::size_t place = 0; place < pairs.size(); ++place)
    by_left[pairs[place].left].push_back(place);
  std::erase_if(by_left, [&](const auto& left) { return left.second.size() <= count; });
  std::map<std::string_view, std::vector<float>> rights;
  for (const auto& [left, places] : by_left)
    for (const auto place : places) rights.try_emplace(pairs[place].right);

  // The right sides' vectors are held, and the left sides' pass by.
  std::vector<std::string_view> texts;
  texts.reserve(rights.size() + by_left.size());
  for (const auto& [right, vector] : rights) texts.push_back(right);
  for (const auto& [left, places] : by_left) texts.push_back(left);
  std::vector<float> similarity(pairs.size());
  std::vector<std::size_t> distant;
  embed_each(embedder, texts, control, [&](std::size_t i, std::vector<float> vector) {
    if (i < rights.size()) {
      rights[texts[i]] = std::move(vector);
      return;
    }
    auto& places = by_left[texts[i]];
    for (const auto place : places)
      similarity[place] = std::transform_reduce(vector.begin(), vector.end(),
                                                rights[pairs[place].right].begin(), 0.0F);
    std::ranges::sort(
        places, {}, [&](auto place) { return std::pair(-similarity[place], pairs[place].right); });
    distant.insert(distant.end(), places.begin() + static_cast<std::ptrdiff_t>(count),
                   places.end());
  });
  return distant;
}

}  // namespace rowsight

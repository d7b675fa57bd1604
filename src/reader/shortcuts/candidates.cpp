#include "reader/shortcuts/candidates.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "reader/joint_progress.h"
#include "reader/shortcuts/embedding.h"

namespace rowsight {
namespace {

/// The pairs of one left side, as places.
struct Partners {
  std::vector<std::size_t> untried;  ///< The most similar last.
  std::size_t matches = 0;           ///< In the last round.
};

/// The right sides' vectors are held, and the left sides' pass by.
void sort_by_similarity(Model& embedder, std::span<const Pair> pairs, std::span<Partners> lefts,
                        Control& control) {
  std::unordered_map<std::string_view, std::vector<float>> vectors;
  std::vector<std::string_view> texts;
  for (const auto& left : lefts)
    for (const auto place : left.untried)
      if (vectors.try_emplace(pairs[place].right).second) texts.push_back(pairs[place].right);
  const auto rights = std::ssize(texts);
  // Batches round differently, so they must be the same in every run.
  std::ranges::sort(texts);
  for (const auto& left : lefts) texts.push_back(pairs[left.untried.front()].left);

  std::vector<float> similarity(pairs.size());
  embed_each(embedder, texts, control, [&](std::size_t i, std::vector<float> vector) {
    if (std::cmp_less(i, rights)) {
      vectors[texts[i]] = std::move(vector);
      return;
    }
    auto& places = lefts[i - rights].untried;
    for (const auto place : places)
      similarity[place] = std::transform_reduce(vector.begin(), vector.end(),
                                                vectors[pairs[place].right].begin(), 0.0F);
    std::ranges::sort(places, {},
                      [&](auto place) { return std::pair(similarity[place], pairs[place].right); });
  });
}

/// Reads the next `count` pairs of each left side, with one call for each question.
void read_round(Reader& reader, std::span<const Pair> pairs, std::span<Partners* const> lefts,
                std::size_t count, JointProgress& progress, Control& control) {
  struct Batch {
    std::vector<std::string> texts;
    std::vector<Partners*> owners;
  };
  std::map<ReadTask, Batch> batches;
  std::int64_t total = 0;
  for (auto* left : lefts) {
    left->matches = 0;
    for (std::size_t i = 0; i < count && !left->untried.empty(); ++i, ++total) {
      const auto& pair = pairs[left->untried.back()];
      left->untried.pop_back();
      auto& batch = batches[*pair.task];
      batch.texts.emplace_back(pair.text);
      batch.owners.push_back(left);
    }
  }
  progress.expect(total);
  for (const auto& [task, batch] : batches) {
    const auto readings = reader.read(task, batch.texts, control);
    for (std::size_t i = 0; i < readings.size(); ++i)
      batch.owners[i]->matches += readings[i].probability > 0.5 ? 1 : 0;
  }
}

}  // namespace

std::vector<std::size_t> read_candidates(Reader& reader, Model& embedder,
                                         std::span<const Pair> pairs, std::size_t count,
                                         Control& control) {
  std::map<std::string_view, Partners> by_left;
  for (std::size_t place = 0; place < pairs.size(); ++place)
    by_left[pairs[place].left].untried.push_back(place);
  std::vector<Partners> lefts;
  for (auto& [text, partners] : by_left)
    if (partners.untried.size() > count) lefts.push_back(std::move(partners));
  if (lefts.empty()) return {};
  sort_by_similarity(embedder, pairs, lefts, control);

  std::vector<Partners*> open(lefts.size());
  std::iota(open.begin(), open.end(), lefts.data());
  JointProgress progress(control, 0, 0);
  while (!open.empty()) {
    read_round(reader, pairs, open, count, progress, control);
    std::erase_if(open, [&](auto* left) { return 2 * left->matches <= count; });
  }
  std::vector<std::size_t> untried;
  for (const auto& left : lefts)
    untried.insert(untried.end(), left.untried.begin(), left.untried.end());
  return untried;
}

}  // namespace rowsight

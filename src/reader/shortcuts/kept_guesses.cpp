#include "reader/shortcuts/kept_guesses.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "reader/interview.h"
#include "reader/shortcuts/guesser.h"

namespace rowsight {
namespace {

/// Raise this when the same verdicts lead to other guesses.
constexpr int method_version = 1;
/// A guess is stored as one byte: its label plus this.
constexpr int label_offset = 2;

Digest digest_of_job(std::span<const CountedText> texts) {
  Digest all{};
  for (const auto& [text, rows] : texts)
    all = digest_of(fmt::format("{}{}:{}", std::string(all.begin(), all.end()), rows, text));
  return all;
}

}  // namespace

KeptGuesses::KeptGuesses(Reader& reader, Model& model, Model& embedder,
                         const std::filesystem::path& cache_dir)
    : reader_(reader),
      model_(model),
      embedder_(embedder),
      store_(cache_dir.empty() ? cache_dir : cache_dir / "guesses.sqlite") {}

Guesses KeptGuesses::find_or_make(const ReadTask& task, std::span<const CountedText> texts,
                                  std::size_t unread, const Guarantee& guarantee,
                                  std::uint32_t seed, Control& control) {
  if (!is_worth_guessing(task, texts.size(), guarantee)) return {};
  // DuckDB's threads meet the texts in any order.
  std::vector<std::size_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](auto i) { return texts[i].text; });
  std::vector<CountedText> sorted(texts.size());
  std::ranges::transform(order, sorted.begin(), [&](auto i) { return texts[i]; });

  auto fields = task.labels;
  fields.insert(fields.end(), {task.question, embedder_.identity(),
                               fmt::format("{} {} {} {}", method_version, guarantee.agreement,
                                           guarantee.confidence, seed)});
  const auto key = task_key(model_, std::move(fields));
  const std::vector<Digest> job = {digest_of_job(sorted)};
  auto bytes = store_.find(key, job).front().value_or(Reading{}).text.value_or("");
  if (bytes.size() != texts.size()) {
    if (!is_worth_guessing(task, unread, guarantee)) return {};
    const auto [made, undisturbed] =
        guess_easy_texts(reader_, embedder_, task, sorted, guarantee, seed, control);
    if (made.empty()) return {};
    bytes.clear();
    for (const auto label : made) bytes.push_back(static_cast<char>(label + label_offset));
    const Reading packed{.text = bytes};
    if (undisturbed) store_.save(key, job, {&packed, 1});
  }
  Guesses guesses(texts.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    guesses[order[i]] =
        static_cast<std::int16_t>(static_cast<unsigned char>(bytes[i]) - label_offset);
  return guesses;
}

}  // namespace rowsight

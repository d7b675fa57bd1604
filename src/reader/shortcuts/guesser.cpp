#include "reader/shortcuts/guesser.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "reader/joint_progress.h"
#include "reader/shortcuts/classifier.h"
#include "reader/shortcuts/embedding.h"

// The guarantee rests on `Guesser::check` alone. All else decides only how much is saved.

namespace rowsight {
namespace {

constexpr std::size_t most_labels = 200;
/// Only so many texts keep their vectors in memory and can be learnt from.
constexpr std::size_t most_in_pool = 40'000;
constexpr std::size_t most_examples = 12'000;
constexpr std::size_t least_round = 32;

constexpr std::int16_t not_read = -1;
constexpr std::int16_t failed = -2;

using Places = std::vector<std::size_t>;

std::size_t labels_of(const ReadTask& task) {
  return task.kind == ReadKind::filter ? 2 : task.labels.size();
}

/// How many texts are read before the first fit.
std::size_t first_examples(const ReadTask& task) { return 40 + 8 * labels_of(task); }

/// A larger sample costs its own rows, and saves others by passing a bolder threshold. The sum is
/// least at a size that grows with the power 2/3 of the texts.
std::size_t sample_size(std::size_t texts, const Guarantee& guarantee) {
  const auto count = static_cast<double>(texts);
  const double best = 0.39 * std::cbrt(count * count / (1 - guarantee.agreement));
  return std::max(static_cast<std::size_t>(best), guarantee.least_sample());
}

class Guesser {
 public:
  Guesser(Reader& reader, Model& embedder, const ReadTask& task, std::span<const CountedText> texts,
          const Guarantee& guarantee, std::uint32_t seed, Control& control)
      : reader_(reader),
        embedder_(embedder),
        task_(task),
        texts_(texts),
        guarantee_(guarantee),
        control_(control),
        random_(seed),
        sample_size_(sample_size(texts.size(), guarantee)),
        shuffled_(texts.size()),
        verdicts_(texts.size()),
        predictions_(texts.size()) {
    std::iota(shuffled_.begin(), shuffled_.end(), 0);
    std::shuffle(shuffled_.begin(), shuffled_.end(), random_);
  }

  Guessing run() {
    control_.say(fmt::format("Reading a sample of the {} texts, to learn which can be guessed.",
                             fmt::group_digits(texts_.size())));
    const auto held_out = std::clamp<std::size_t>(sample_size_ / 4, 60, 1000);
    if (!read(places(0, held_out + first_examples(task_)))) return {.undisturbed = false};
    embed(0, std::min(texts_.size(), most_in_pool),
          [&](std::size_t, Features features) { pool_.push_back(std::move(features)); });
    Classifier classifier(labels_of(task_), pool_.front().meaning.size());
    if (!train(classifier, held_out)) return {.undisturbed = false};
    embed(pool_.size(), texts_.size(), [&](std::size_t place, const Features& features) {
      predictions_[place] = classifier.predict(features);
    });
    auto ranked = surest_first(texts_.size());
    ranked.resize(expected_within(ranked, prudent_mistakes(texts_.size())));
    ranked.resize(check(ranked));

    Guesses guesses(texts_.size(), no_guess);
    for (const auto place : ranked)
      if (verdicts_[place].label == not_read) guesses[shuffled_[place]] = predictions_[place].label;
    return {std::move(guesses), undisturbed_};
  }

 private:
  // A place is a position in `shuffled_`.

  struct Verdict {
    std::int16_t label = not_read;
    float chance = 0;
  };

  static Places places(std::size_t first, std::size_t end) {
    Places all(end - first);
    std::iota(all.begin(), all.end(), first);
    return all;
  }

  [[nodiscard]] const CountedText& text_at(std::size_t place) const {
    return texts_[shuffled_[place]];
  }

  [[nodiscard]] double mistakes_at(std::size_t place) const {
    return predictions_[place].risk * static_cast<double>(text_at(place).rows);
  }

  [[nodiscard]] std::int64_t most_wrong(std::size_t end) const {
    std::int64_t rows = 0;
    for (std::size_t place = 0; place < end; ++place) rows += text_at(place).rows;
    return guarantee_.most_wrong(rows);
  }

  [[nodiscard]] Verdict verdict_from(const Reading& reading) const {
    const auto chance = static_cast<float>(reading.probability);
    if (!reading.error.empty()) return {failed};
    if (task_.kind == ReadKind::filter)
      return reading.probability > 0.5 ? Verdict{1, chance} : Verdict{0, 1 - chance};
    const auto label = std::ranges::find(task_.labels, reading.text);
    if (label == task_.labels.end()) return {failed};
    return {static_cast<std::int16_t>(label - task_.labels.begin()), chance};
  }

  /// False if most of the readings failed, as they do once a limit is reached.
  bool read(const Places& wanted) {
    std::vector<std::string> batch;
    for (const auto place : wanted) batch.emplace_back(text_at(place).text);
    const auto readings = reader_.read(task_, batch, control_);
    std::size_t failures = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      verdicts_[wanted[i]] = verdict_from(readings[i]);
      failures += verdicts_[wanted[i]].label == failed ? 1 : 0;
      undisturbed_ &= readings[i].error.empty();
    }
    return 2 * failures <= wanted.size();
  }

  void embed(std::size_t first, std::size_t end,
             const std::function<void(std::size_t, Features)>& take) {
    std::vector<std::string_view> views;
    for (auto place = first; place < end; ++place) views.push_back(text_at(place).text);
    embed_each(embedder_, views, control_, [&](std::size_t i, std::vector<float> vector) {
      take(first + i, Features(views[i], std::move(vector)));
    });
  }

  [[nodiscard]] std::vector<Example> examples(const Places& wanted) const {
    std::vector<Example> all;
    for (const auto place : wanted) {
      if (const auto& [label, chance] = verdicts_[place]; label >= 0)
        all.push_back({&pool_[place], static_cast<std::size_t>(label), chance});
    }
    return all;
  }

  void predict_pool(const Classifier& classifier) {
    control_.throw_if_cancelled();
    for (std::size_t place = 0; place < pool_.size(); ++place)
      predictions_[place] = classifier.predict(pool_[place]);
  }

  /// The unread places before `end`, by the mistakes that guessing each is expected to make.
  [[nodiscard]] Places surest_first(std::size_t end) const {
    auto unread = places(0, end);
    std::erase_if(unread, [&](auto place) { return verdicts_[place].label != not_read; });
    std::ranges::stable_sort(unread, {}, [&](auto place) { return mistakes_at(place); });
    return unread;
  }

  /// How many of the first places can be guessed for so many expected mistakes.
  [[nodiscard]] std::size_t expected_within(const Places& ranked, double mistakes) const {
    std::size_t count = 0;
    while (count < ranked.size() && (mistakes -= mistakes_at(ranked[count])) >= 0) ++count;
    return count;
  }

  /// Where few rows pass, saying no to all would keep the guarantee and be of no use. So mistakes
  /// are also held to a tenth of the rows outside the commonest label, but to no less than a tenth
  /// of what the guarantee allows.
  [[nodiscard]] double prudent_mistakes(std::size_t end) const {
    std::vector<std::int64_t> rows(labels_of(task_));
    for (std::size_t place = 0; place < end; ++place) {
      const auto label = verdicts_[place].label;
      rows[label >= 0 ? label : predictions_[place].label] += text_at(place).rows;
    }
    const auto rarer = std::reduce(rows.begin(), rows.end()) - std::ranges::max(rows);
    return static_cast<double>(std::max(rarer, most_wrong(end))) / 10;
  }

  /// Reads the most doubtful texts and learns from them, in rounds, until the others are expected
  /// to keep the guarantee. False if reading fails.
  bool train(Classifier& classifier, std::size_t held_out) {
    const auto unseen = examples(places(0, held_out));
    auto round = places(held_out, held_out + first_examples(task_));
    JointProgress progress(control_, std::ssize(round) + std::ssize(unseen), 0);
    while (classifier.examples() < most_examples) {
      classifier.learn(examples(round));
      classifier.calibrate(unseen);
      predict_pool(classifier);
      const auto ranked = surest_first(pool_.size());
      const auto doubtful =
          ranked.size() -
          expected_within(ranked, std::min(static_cast<double>(most_wrong(pool_.size())),
                                           prudent_mistakes(pool_.size())));
      if (doubtful < least_round) break;
      progress.expect(
          static_cast<std::int64_t>(doubtful * texts_.size() / pool_.size() + sample_size_));
      const auto count = std::max(std::min(doubtful / 2, classifier.examples() / 3), least_round);
      round.assign(ranked.end() - static_cast<std::ptrdiff_t>(count), ranked.end());
      if (!read(round)) return false;
    }
    classifier.learn(unseen);
    predict_pool(classifier);
    return true;
  }

  /// How many of the first places may be guessed.
  ///
  /// Rows are drawn with replacement from those of `ranked`, whose order and guesses are fixed by
  /// now. "The first k texts hold too many wrong rows" is then tested for k = 1, 2, ... by the
  /// wrong draws among them, up to the first k that is not refuted. Only the smallest k for which
  /// it is true can be refuted wrongly first, so the tests together err no more often than one.
  std::size_t check(const Places& ranked) {
    std::vector<std::int64_t> ends;
    std::int64_t rows = 0;
    for (const auto place : ranked) ends.push_back(rows += text_at(place).rows);
    const auto limit = most_wrong(texts_.size());
    if (rows <= limit) return ranked.size();
    if (ranked.size() <= sample_size_) return 0;

    std::uniform_int_distribution<std::int64_t> any_row(0, rows - 1);
    std::vector<std::size_t> ranks(sample_size_);
    for (auto& rank : ranks) rank = std::ranges::upper_bound(ends, any_row(random_)) - ends.begin();
    std::ranges::sort(ranks);
    Places drawn;
    for (const auto rank : ranks) drawn.push_back(ranked[rank]);
    drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
    read(drawn);

    auto allowed = guarantee_.mistakes_allowed(
        sample_size_, static_cast<double>(limit + 1) / static_cast<double>(rows));
    if (allowed < 0) return 0;
    for (const auto rank : ranks) {
      // A failed reading counts as a mistake.
      const auto place = ranked[rank];
      if (verdicts_[place].label != predictions_[place].label && --allowed < 0) return rank;
    }
    return ranked.size();
  }

  Reader& reader_;
  Model& embedder_;
  const ReadTask& task_;
  std::span<const CountedText> texts_;
  Guarantee guarantee_;
  Control& control_;
  std::mt19937_64 random_;
  std::size_t sample_size_;
  std::vector<std::size_t> shuffled_;
  std::vector<Verdict> verdicts_;
  std::vector<Prediction> predictions_;
  std::vector<Features> pool_;  ///< Of the first places.
  bool undisturbed_ = true;
};

}  // namespace

bool is_worth_guessing(const ReadTask& task, std::size_t texts, const Guarantee& guarantee) {
  const auto labels = labels_of(task);
  return labels >= 2 && labels <= most_labels &&
         texts >= 5 * std::max(guarantee.least_sample(), first_examples(task));
}

Guessing guess_easy_texts(Reader& reader, Model& embedder, const ReadTask& task,
                          std::span<const CountedText> texts, const Guarantee& guarantee,
                          std::uint32_t seed, Control& control) {
  return Guesser(reader, embedder, task, texts, guarantee, seed, control).run();
}

}  // namespace rowsight

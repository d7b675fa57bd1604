#include "reader/shortcuts/guesser.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "support/scripted_model.h"

namespace rowsight {
namespace {

/// Texts that are their own numbers. Each has a place on a line, which is its embedding, and a
/// verdict that follows the place more or less closely.
class World : public Reader, public ScriptedModel {
 public:
  using Rule = std::function<bool(double place, double luck)>;

  World(std::size_t count, const Rule& rule, std::uint32_t seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> any(-1, 1);
    for (std::size_t i = 0; i < count; ++i) {
      names_.push_back(std::to_string(i));
      places_.push_back(any(random));
      verdicts.push_back(rule(places_.back(), any(random)));
    }
    for (const auto& name : names_) texts.push_back({name});
  }

  std::vector<std::vector<float>> embed(std::span<const std::string> batch, Control&) override {
    std::vector<std::vector<float>> vectors;
    for (const auto& text : batch) {
      const auto place = static_cast<float>(places_[std::stoul(text)]);
      vectors.push_back({place, std::sqrt(1 - place * place)});
    }
    return vectors;
  }

  std::vector<Reading> read(const ReadTask&, std::span<const std::string> batch,
                            Control&) override {
    std::vector<Reading> readings;
    for (const auto& text : batch) {
      const double chance = verdicts[std::stoul(text)] ? 0.99 : 0.01;
      readings.push_back(budget-- > 0 ? Reading{.probability = chance} : Reading{.error = "limit"});
    }
    return readings;
  }
  std::vector<std::optional<Reading>> recall(const ReadTask&,
                                             std::span<const std::string> batch) override {
    return {batch.size(), std::nullopt};
  }
  std::vector<std::string> quote(const ReadTask&, std::span<const std::string>, Control&) override {
    return {};
  }
  std::optional<std::string> summarize(const std::string&, std::span<const std::string>,
                                       Control&) override {
    return {};
  }

  Guessing guess(const Guarantee& guarantee, std::uint32_t seed) {
    Control control;
    return guess_easy_texts(*this, *this, {.question = "?"}, texts, guarantee, seed, control);
  }

  /// The share of rows whose guess is wrong.
  [[nodiscard]] double wrong(const Guesses& guesses) const {
    double wrong_rows = 0;
    double rows = 0;
    for (std::size_t i = 0; i < guesses.size(); ++i) {
      rows += static_cast<double>(texts[i].rows);
      if (guesses[i] != no_guess && (guesses[i] == 1) != verdicts[i])
        wrong_rows += static_cast<double>(texts[i].rows);
    }
    return wrong_rows / rows;
  }

  std::vector<CountedText> texts;
  std::vector<bool> verdicts;
  int budget = 1'000'000;

 private:
  std::vector<std::string> names_;
  std::vector<double> places_;
};

double share_guessed(const Guesses& guesses) {
  return 1 - static_cast<double>(std::ranges::count(guesses, no_guess)) /
                 static_cast<double>(guesses.size());
}

bool blurred(double place, double luck) { return place + luck / 2 > 0; }
/// One in twelve is the other way round, wherever it lies, so no guess is safe.
bool erratic(double place, double luck) { return (place > 0) != (luck > 0.83); }

TEST(Guarantee, AllowsWhatTheBinomialTailAllows) {
  const Guarantee usual;
  // 0.97^98 = 0.0505 and 0.97^99 = 0.0490.
  EXPECT_EQ(usual.mistakes_allowed(98, 0.03), -1);
  EXPECT_EQ(usual.mistakes_allowed(99, 0.03), 0);
  // Of 100 fair coins, at most 41 are heads with chance 0.044, and at most 42 with 0.067.
  EXPECT_EQ(usual.mistakes_allowed(100, 0.5), 41);
  // The first terms underflow. The normal approximation gives 50,000 - 260.
  EXPECT_NEAR(usual.mistakes_allowed(100'000, 0.5), 49'740, 1);
  EXPECT_EQ(Guarantee{.agreement = 0.9}.most_wrong(1000), 100);
}

TEST(Guesser, KeepsTheGuaranteeOverManySeeds) {
  constexpr Guarantee guarantee{.agreement = 0.97, .confidence = 0.95};
  constexpr int seeds = 100;
  constexpr int most_breaches = 9;  // A true rate of 5% gives more with chance 0.03.
  for (const bool repeats : {false, true}) {
    for (const auto rule : {blurred, erratic}) {
      int breaches = 0;
      double guessed = 0;
      for (std::uint32_t seed = 0; seed < seeds; ++seed) {
        World world(1500, rule, seed + seeds);
        if (repeats)
          for (std::size_t i = 0; i < world.texts.size(); i += 30) world.texts[i].rows = 40;
        const auto guesses = world.guess(guarantee, seed).guesses;
        breaches += world.wrong(guesses) > 1 - guarantee.agreement ? 1 : 0;
        guessed += share_guessed(guesses) / seeds;
      }
      EXPECT_LE(breaches, most_breaches);
      EXPECT_GT(guessed, rule == blurred ? 0.3 : 0.1) << "reading all would keep it too";
    }
  }
}

TEST(Guesser, FindsRareMatchesThatTheGuaranteeWouldLetItMiss) {
  World world(5000, [](double place, double luck) { return place + luck / 50 > 0.96; }, 1);
  const auto guesses = world.guess({}, 0).guesses;
  EXPECT_LT(world.wrong(guesses), 0.005) << "2% match";
  EXPECT_GT(share_guessed(guesses), 0.7);
}

TEST(Guesser, SparesMostRowsWhenNoneMatches) {
  World world(5000, [](double, double) { return false; }, 1);
  EXPECT_GT(share_guessed(world.guess({}, 0).guesses), 0.7);
}

TEST(Guesser, GoesBeyondTheTextsThatItHoldsInMemory) {
  World world(60'000, [](double place, double luck) { return place + luck / 10 > 0; }, 1);
  const auto guesses = world.guess({}, 0).guesses;
  EXPECT_LE(world.wrong(guesses), 0.03);
  EXPECT_GT(share_guessed(guesses), 0.85);
}

TEST(Guesser, RepeatsWithItsSeed) {
  World world(1500, blurred, 1);
  EXPECT_EQ(world.guess({}, 7).guesses, world.guess({}, 7).guesses);
  EXPECT_NE(world.guess({}, 7).guesses, world.guess({}, 8).guesses);
}

TEST(Guesser, TakesFailedReadingsForMistakes) {
  World world(3000, erratic, 1);
  const int before = world.budget;
  world.guess({}, 0);
  world.budget = before - world.budget - 200;
  const auto [guesses, undisturbed] = world.guess({}, 0);
  EXPECT_FALSE(undisturbed);
  EXPECT_LE(world.wrong(guesses), 0.03);
  world.budget = 10;
  EXPECT_TRUE(world.guess({}, 0).guesses.empty());
}

}  // namespace
}  // namespace rowsight

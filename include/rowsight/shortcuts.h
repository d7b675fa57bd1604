#pragma once

#include <cstdint>
#include <optional>

namespace rowsight {

/// Ways to read fewer rows. Each can change an answer, and says so in a notice.
struct Shortcuts {
  /// Lets a classifier guess the easy rows of `ai_filter` and `ai_classify`. Setting `agreement`
  /// or `confidence` does so too.
  bool approximate = false;
  /// The least share of rows that get the model's own verdict; 0.97 if not set.
  std::optional<double> agreement;
  /// The least chance that `agreement` is reached; 0.95 if not set.
  std::optional<double> confidence;
  std::uint32_t seed = 0;  ///< Chooses the samples.
  /// In a join by meaning, how many of its most similar partners each row is tried with.
  std::optional<std::int64_t> candidates;
};

}  // namespace rowsight

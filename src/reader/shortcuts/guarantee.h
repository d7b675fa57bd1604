#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "rowsight/shortcuts.h"

namespace rowsight {

/// With chance `confidence`, at least `agreement` of the rows get the model's own verdict.
struct Guarantee {
  double agreement = 0.97;
  double confidence = 0.95;

  /// How many of so many rows may differ from the model.
  [[nodiscard]] std::int64_t most_wrong(std::int64_t rows) const;
  /// A sample large enough to pass the check with a mistake or two.
  [[nodiscard]] std::size_t least_sample() const;
  /// The most mistakes among `draws` that still rule out a rate of `rate` or more, by the exact
  /// binomial test. Negative if not even a clean sample does.
  [[nodiscard]] std::int64_t mistakes_allowed(std::size_t draws, double rate) const;
};

/// Nothing unless the shortcuts allow guessing.
std::optional<Guarantee> guarantee_of(const Shortcuts& shortcuts);

/// Throws `UsageError` for a value that is out of range.
void check_shortcuts(const Shortcuts& shortcuts);

}  // namespace rowsight

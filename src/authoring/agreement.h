#pragma once

#include <span>

#include "authoring/decisions.h"
#include "authoring/statistics.h"

namespace rowsight::authoring {

struct Reviewed {
  std::string kind;
  Decisions decisions;
};

/// What became of the questions of each kind, their ratings, and how far the first two reviewers of
/// each question agreed.
Figures review_figures(std::span<const Reviewed> questions);

}  // namespace rowsight::authoring

#pragma once

#include <vector>

#include "examples.h"

namespace rowsight {

/// The weights near `priors` that give the right choices the most probability. A feature without
/// a prior is fitted only if it occurs with several tables, so that none is learnt by heart.
Weights optimise(const std::vector<Example>& examples, const Weights& priors);

}  // namespace rowsight

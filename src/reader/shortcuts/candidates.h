#pragma once

#include "model/model.h"
#include "reader/shortcuts/shortcut_reader.h"

namespace rowsight {

/// The places of the pairs whose right side is not among the `count` most similar to their left.
std::vector<std::size_t> distant_pairs(Model& embedder, std::span<const Pair> pairs,
                                       std::size_t count, Control& control);

}  // namespace rowsight

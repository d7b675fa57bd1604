#pragma once

#include "model/model.h"
#include "reader/shortcuts/shortcut_reader.h"

namespace rowsight {

/// Has the reader try each left side with its `count` most similar right sides, and with `count`
/// more for as long as over half of the last ones match. Gives the places of the untried pairs.
std::vector<std::size_t> read_candidates(Reader& reader, Model& embedder,
                                         std::span<const Pair> pairs, std::size_t count,
                                         Control& control);

}  // namespace rowsight

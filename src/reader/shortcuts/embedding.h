#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace rowsight {

/// Hands `take` the place and vector of each text, in order, and reports progress. Only one chunk
/// of vectors is held at a time.
void embed_each(Model& embedder, std::span<const std::string_view> texts, Control& control,
                const std::function<void(std::size_t place, std::vector<float> vector)>& take);

}  // namespace rowsight

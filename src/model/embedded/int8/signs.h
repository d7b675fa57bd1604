#pragma once

#include <cstddef>

namespace rowsight::embedded {

/// At least `count` random values of 1 or -1, always the same ones. Valid until the thread's next
/// call.
const float* random_signs(std::size_t count);

}  // namespace rowsight::embedded

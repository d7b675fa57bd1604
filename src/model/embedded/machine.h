#pragma once

#include <cstdint>

namespace rowsight::embedded {

/// `wanted` if positive, else ROWSIGHT_THREADS, else the physical cores that this process may use.
int thread_count(int wanted);

/// The bytes of physical memory, or a container's lower limit.
std::uint64_t usable_memory();

}  // namespace rowsight::embedded

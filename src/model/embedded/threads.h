#pragma once

namespace rowsight::embedded {

/// `wanted` if positive, else ROWSIGHT_THREADS, else the physical cores that this process may use.
int thread_count(int wanted);

}  // namespace rowsight::embedded

#include "model/embedded/machine.h"

#include <common.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

#include "model/embedded/settings.h"

namespace rowsight::embedded {
namespace {

constexpr int unlimited = std::numeric_limits<int>::max();

int cores_by_affinity() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return unlimited;
}

/// A container's share of processor time, as whole cores.
int cores_by_quota() {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? static_cast<int>(std::ceil(quota / period)) : unlimited;
}

}  // namespace

int thread_count(int wanted) {
  if (wanted <= 0) wanted = static_cast<int>(number_setting("ROWSIGHT_THREADS", 0));
  if (wanted > 0) return std::min(wanted, GGML_MAX_N_THREADS);
  return std::max(1, std::min({common_cpu_get_num_math(), cores_by_affinity(), cores_by_quota()}));
}

std::uint64_t usable_memory() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    if (std::uint64_t limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  return bytes;
}

}  // namespace rowsight::embedded

#include "model/embedded/threads.h"

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace rowsight::embedded {
namespace {

constexpr double least_sample_seconds = 0.25;
constexpr double least_lost_cores = 0.4;
/// Per second. Tells competition for cores from waiting for a disk or a GPU.
constexpr double least_preemptions = 30;
constexpr double longest_pause = 30;

double to_seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

}  // namespace

Usage Usage::now() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now().time_since_epoch();
  return {time.count(), to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
          static_cast<double>(usage.ru_nivcsw)};
}

void Threads::observe(const Usage& before, const Usage& after) {
  const int used = count(before);
  if (used == 1) return;
  seen_.seconds += after.seconds - before.seconds;
  seen_.processor_seconds += after.processor_seconds - before.processor_seconds;
  seen_.preemptions += after.preemptions - before.preemptions;
  if (seen_.seconds < least_sample_seconds) return;
  const auto sample = std::exchange(seen_, {});
  const double cores = sample.processor_seconds / sample.seconds;
  if (cores > used - least_lost_cores || sample.preemptions < least_preemptions * sample.seconds) {
    if (used == most_) pause_ = 0;
    return;
  }
  // Each try that finds the cores still taken is slow, so tries become rarer.
  pause_ = std::min(std::max(3 * pause_, 2 * sample.seconds), longest_pause);
  reduced_ = std::max(1, static_cast<int>(cores));
  reduced_until_ = after.seconds + pause_;
}

}  // namespace rowsight::embedded

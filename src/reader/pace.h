#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "rowsight/control.h"

namespace rowsight {

/// Cuts a job into chunks of a few seconds each, and reports its progress and the time left.
class Pace {
 public:
  /// `texts` and `control` must outlive this.
  Pace(std::string task, std::span<const std::string_view> texts, const Control& control);

  /// Takes the previous chunk as done and gives the next, which is empty at the end. Throws when
  /// the caller has cancelled.
  std::span<const std::string_view> next();

 private:
  using Clock = std::chrono::steady_clock;
  void finish_chunk();

  const Control& control_;
  Progress progress_;
  std::span<const std::string_view> rest_;
  std::span<const std::string_view> chunk_;
  Clock::time_point chunk_start_;
  double tokens_left_;
  double chunk_tokens_;
  /// Sums over finished chunks, in which older ones fade.
  double recent_tokens_ = 0;
  double recent_seconds_ = 0;
};

}  // namespace rowsight

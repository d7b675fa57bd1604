#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "rowsight/control.h"

namespace rowsight {

/// While it lives, the progress of several calls to a reader is shown as that of one job.
class JointProgress {
 public:
  JointProgress(Control& control, std::int64_t done_before, std::int64_t rows);
  ~JointProgress();
  JointProgress(const JointProgress&) = delete;
  JointProgress& operator=(const JointProgress&) = delete;

  /// Between calls: revises how many rows are still to be read.
  void expect(std::int64_t rows) { rows_ = done_ + part_rows_ + rows; }

 private:
  using Clock = std::chrono::steady_clock;
  Progress whole(const Progress& part);

  Control& control_;
  std::function<void(const Progress&)> shown_;
  std::int64_t first_;
  std::int64_t rows_;
  std::int64_t done_ = 0;  ///< By the calls before the current one.
  std::int64_t part_rows_ = 0;
  /// The first rows also pay for loading the model, so the pace is measured from their end.
  std::int64_t untimed_rows_ = 0;
  Clock::time_point start_;
};

}  // namespace rowsight

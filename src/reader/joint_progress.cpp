#include "reader/joint_progress.h"

#include <utility>

namespace rowsight {

JointProgress::JointProgress(Control& control, std::int64_t done_before, std::int64_t rows)
    : control_(control), shown_(control.on_progress), first_(done_before), rows_(rows) {
  if (shown_) control.on_progress = [this](const Progress& part) { shown_(whole(part)); };
}

JointProgress::~JointProgress() { control_.on_progress = std::move(shown_); }

Progress JointProgress::whole(const Progress& part) {
  if (part.task != "Reading rows") return part;
  if (part.done == 0) done_ += std::exchange(part_rows_, part.total);
  const auto done = done_ + part.done;
  if (untimed_rows_ == 0) {
    untimed_rows_ = done;
    start_ = Clock::now();
  }
  Progress progress{part.task, first_ + done, first_ + rows_, part.seconds_left};
  if (part.total < rows_) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    const auto timed = static_cast<double>(done - untimed_rows_);
    progress.seconds_left = timed > 0 ? seconds * static_cast<double>(rows_ - done) / timed : -1;
  }
  return progress;
}

}  // namespace rowsight

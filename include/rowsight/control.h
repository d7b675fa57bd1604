#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>

#include "rowsight/error.h"

namespace rowsight {

struct Progress {
  std::string task;  ///< "Reading rows", "Downloading model.safetensors".
  std::int64_t done = 0;
  std::int64_t total = 0;    ///< 0 when unknown.
  double seconds_left = -1;  ///< Negative when unknown.
};

/// Lets a caller watch and stop one request. The callbacks may run on any thread, one at a time.
class Control {
 public:
  std::function<void(const Progress&)> on_progress;
  /// Commentary that is not part of the answer, such as which model was chosen.
  std::function<void(const std::string&)> on_message;

  /// Safe from any thread and from a signal handler.
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }
  void throw_if_cancelled() const {
    if (cancelled_) throw Cancelled();
  }

  void report(const Progress& progress) const {
    if (on_progress) on_progress(progress);
  }
  void say(const std::string& message) const {
    if (on_message) on_message(message);
  }

 private:
  std::atomic<bool> cancelled_ = false;
};

}  // namespace rowsight

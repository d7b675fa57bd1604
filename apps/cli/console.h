#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

#include "rowsight/control.h"
#include "rowsight/render.h"

namespace rowsight::cli {

/// The program's two streams: results on stdout, and progress and commentary on stderr.
class Console {
 public:
  /// Shows the control's progress and messages.
  explicit Console(Control& control);

  /// For text that is going to stdout.
  [[nodiscard]] const Style& style() const { return out_style_; }
  /// Writes the text as it is to stdout. Throws `Error` if that fails.
  void print(std::string_view text);
  /// Writes the text as it is to stderr.
  void comment(std::string_view text);

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Progress& progress);
  [[nodiscard]] bool is_line_due(const Progress& progress) const;
  void erase_bar();

  Style out_style_;
  Style error_style_;
  std::mutex mutex_;  // Guards the streams and the members below.
  bool bar_shown_ = false;
  std::string task_;
  bool estimate_shown_ = false;
  Clock::time_point last_shown_;
};

}  // namespace rowsight::cli

#include "console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "util/files.h"

namespace rowsight::cli {
namespace {

using namespace std::chrono_literals;

Style style_of(int stream) {
  constexpr std::size_t usual_width = 80;
  if (isatty(stream) == 0 || environment("TERM") == "dumb") return {};
  winsize size{};
  ioctl(stream, TIOCGWINSZ, &size);
  return {.width = size.ws_col > 0 ? size.ws_col : usual_width,
          .color = environment("NO_COLOR").empty()};
}

}  // namespace

Console::Console(Control& control)
    : out_style_(style_of(STDOUT_FILENO)), error_style_(style_of(STDERR_FILENO)) {
  control.on_progress = [this](const Progress& progress) { show(progress); };
  control.on_message = [this](const std::string& message) { comment(printable(message) + "\n"); };
}

void Console::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  if (!(std::cout << text << std::flush))
    throw Error("Cannot write the result to standard output; check that the disk has room.");
}

void Console::comment(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  std::cerr << text;
}

/// A log gets a line when a task begins, one with its first estimate, and then few.
bool Console::is_line_due(const Progress& progress) const {
  if (progress.task != task_) return true;
  if (!estimate_shown_ && progress.seconds_left >= 1) return true;
  return Clock::now() - last_shown_ > (error_style_.width > 0 ? 100ms : 15s);
}

void Console::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (progress.total > 0 && progress.done >= progress.total) return erase_bar();
  if (!is_line_due(progress)) return;
  estimate_shown_ = (estimate_shown_ && progress.task == task_) || progress.seconds_left >= 1;
  task_ = progress.task;
  last_shown_ = Clock::now();
  bar_shown_ = error_style_.width > 0;
  const auto line = render_progress(progress, error_style_);
  std::cerr << (bar_shown_ ? "\r" + line + "\033[K" : line + "\n");
}

void Console::erase_bar() {
  if (bar_shown_) std::cerr << "\r\033[K";
  bar_shown_ = false;
}

}  // namespace rowsight::cli

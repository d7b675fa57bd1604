#pragma once

#include "rowsight/control.h"

namespace rowsight::cli {

/// The first SIGINT or SIGTERM lets the work stop and keep what it has; a second ends the program
/// at once. The control must outlive every signal.
void cancel_on_signals(Control& control);

/// While it lives, SIGINT cancels only this part of the program's work.
class Interruptible {
 public:
  /// Progress and messages go where those of `whole` do.
  explicit Interruptible(const Control& whole);
  ~Interruptible();
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;

  Control control;
};

}  // namespace rowsight::cli

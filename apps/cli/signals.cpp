#include "signals.h"

#include <unistd.h>

#include <csignal>

namespace rowsight::cli {
namespace {

Control* whole_control = nullptr;
std::atomic<Control*> part_control = nullptr;

void on_signal(int signal) {
  Control* part = part_control;
  auto* target = signal == SIGINT && part != nullptr ? part : whole_control;
  if (target->cancelled()) _exit(128 + SIGINT);
  target->cancel();
  if (part != nullptr) part->cancel();
}

}  // namespace

void cancel_on_signals(Control& control) {
  whole_control = &control;
  struct sigaction action{};
  action.sa_handler = on_signal;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

Interruptible::Interruptible(const Control& whole) {
  control.on_progress = whole.on_progress;
  control.on_message = whole.on_message;
  part_control = &control;
}

Interruptible::~Interruptible() { part_control = nullptr; }

}  // namespace rowsight::cli

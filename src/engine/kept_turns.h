#pragma once

#include <deque>
#include <mutex>

#include "rowsight/conversation.h"
#include "rowsight/workspace.h"

namespace rowsight {

/// The latest turns, within bounds on their number and memory. Safe to call from several threads.
class KeptTurns {
 public:
  /// A conversation that has just had a turn, and the tables that it is about.
  struct Thread {
    std::unique_ptr<Conversation> conversation;
    const Tables* tables = nullptr;
  };

  /// Gives the turn an id that cannot be guessed.
  Workspace::TurnPtr keep(Turn turn, Thread thread);
  /// Throws `NotFound`.
  [[nodiscard]] Workspace::TurnPtr find(const std::string& id) const;
  /// The turn's thread, which only the first caller gets.
  Thread take_thread(const std::string& id);
  /// Lets go of the tables that the threads hold.
  void end_threads();

 private:
  struct Entry {
    Workspace::TurnPtr turn;
    Thread thread;
    std::size_t bytes = 0;
  };

  mutable std::mutex mutex_;  // Guards the members below.
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace rowsight

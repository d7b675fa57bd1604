#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>

#include "rowsight/control.h"

namespace rowsight {

/// Decides whose batch a model gets next. The request that has had the least of it goes first, so
/// a quick question overtakes a long read; long ones alternate. Safe to call from several threads.
class ModelTurns {
  using Clock = std::chrono::steady_clock;
  struct Account {
    Clock::duration used{};
    bool waiting = false;
    bool running = false;
    Clock::time_point since;  ///< When it last began to wait, or ended a batch.
  };

 public:
  struct Rules {
    /// For servers, which take several batches at once: only those that would fill them wait.
    bool overlap = false;
    /// Requests that have had the model this long count as equals.
    Clock::duration long_use = std::chrono::seconds(30);
    /// How long a request keeps its place while it prepares its next batch.
    Clock::duration grace = std::chrono::milliseconds(250);
    /// Whoever has waited this long is next, so that a stream of quick questions starves nobody.
    Clock::duration patience = std::chrono::seconds(60);
  };

  /// One request's place. The turns must outlive it.
  class Seat {
   public:
    explicit Seat(ModelTurns& turns);
    ~Seat();
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;

    /// Waits for the turn, which lasts until the result ends. Throws `Cancelled`.
    [[nodiscard]] std::shared_ptr<void> take(std::size_t prompts, const Control& control);

   private:
    void give_back(Clock::duration used);

    ModelTurns& turns_;
    std::list<Account>::iterator account_;
  };

  explicit ModelTurns(Rules rules) : rules_(rules) {}

  /// How many requests wait for their turn.
  [[nodiscard]] std::size_t waiting() const;

 private:
  [[nodiscard]] bool must_wait(const Account& own, Clock::time_point now) const;

  const Rules rules_;
  mutable std::mutex mutex_;  // Guards `accounts_`.
  std::condition_variable changed_;
  std::list<Account> accounts_;
};

}  // namespace rowsight

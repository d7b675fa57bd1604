#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "model/endpoint/server.h"

namespace rowsight {

/// Spreads requests over the servers that the user named, retries them, and does without the
/// servers that fail. Safe to call from several threads.
class ServerPool {
 public:
  /// Leaves out the servers that do not answer, and throws if none does.
  ServerPool(const ModelOptions& options, const Control& control);

  /// What every server runs, with the smallest of their contexts.
  [[nodiscard]] const ServedModel& model() const { return model_; }

  using Attempt = std::function<void(Server& server, std::size_t request)>;

  /// Makes attempts at requests 0 to `count` - 1, several at once. Returns why each failed, or an
  /// empty text. Throws if all servers are lost before any request is done.
  std::vector<std::string> run(std::size_t count, const Attempt& attempt, const Control& control);

 private:
  using Clock = std::chrono::steady_clock;

  struct Member {
    std::unique_ptr<Server> server;
    int in_flight = 0;
    int faults_in_a_row = 0;
    Clock::time_point last_success;
    Clock::time_point paused_until;
    std::string lost;  ///< Why it is out of use; empty while it is in use.
  };

  void revive();
  bool all_lost();
  std::string complete(std::size_t request, const Attempt& attempt, const Control& control);
  Member* acquire(const Member* avoided, const Control& control);
  void note_success(Member& member);
  /// Returns whether the server is lost.
  bool note_fault(Member& member, const Fault& fault, Clock::time_point began, int attempts,
                  const Control& control);

  int concurrency_;
  ServedModel model_;
  std::mutex mutex_;  ///< Guards each member but for its `server`, and `last_loss_`.
  std::vector<Member> members_;
  std::string last_loss_;
};

}  // namespace rowsight

#pragma once

#include <deque>
#include <future>
#include <mutex>

#include "server/route.h"

namespace rowsight::server {

/// The exception that is being handled, with its HTTP status.
Reply failure_reply();

/// A call that is answered on a thread of its own, so that the connection's thread is free to
/// watch the client and to pass progress on. Ending it cancels the call.
class Job {
 public:
  /// `route` must outlive it. Events are noted only if `streams`.
  Job(const Route& route, std::map<std::string, std::string> parameters, Workspace::Content content,
      bool streams);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Waits a moment at most.
  bool has_ended();
  void cancel() { call_.watcher.control.cancel(); }
  /// Waits for the end. Only one call of this or `last_event` is allowed.
  Reply reply() { return reply_.get(); }

  bool has_events();
  /// What has happened since the last call, as server-sent events. Of progress and verdicts only
  /// the latest are kept, so a slow client neither holds the work up nor fills the memory.
  std::string take_events();
  std::string last_event();

 private:
  void note_events();

  Call call_;
  std::mutex mutex_;  // Guards the three members below.
  std::string progress_;
  std::string messages_;
  std::deque<std::string> verdicts_;
  std::future<Reply> reply_;
};

}  // namespace rowsight::server

#include "server/job.h"

#include <utility>

#include "rowsight/json.h"
#include "server/replies.h"
#include "util/text.h"

namespace rowsight::server {
namespace {

constexpr std::size_t most_verdicts = 12;
constexpr std::size_t verdict_bytes = 300;

std::string event(const std::string& name, const std::string& data) {
  return "event: " + name + "\ndata: " + data + "\n\n";
}

int status_of(const std::exception& error) {
  if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) return refusal->status;
  if (dynamic_cast<const UsageError*>(&error) != nullptr) return 400;
  if (dynamic_cast<const NotFound*>(&error) != nullptr) return 404;
  if (dynamic_cast<const TooLarge*>(&error) != nullptr) return 413;
  if (dynamic_cast<const Busy*>(&error) != nullptr) return 429;
  if (dynamic_cast<const Cancelled*>(&error) != nullptr) return 503;
  return dynamic_cast<const Error*>(&error) != nullptr ? 422 : 500;
}

}  // namespace

Reply failure_reply() {
  try {
    throw;
  } catch (const std::exception& error) {
    return {.body = error_json(error.what()), .status = status_of(error)};
  }
}

Job::Job(const Route& route, std::map<std::string, std::string> parameters,
         Workspace::Content content, bool streams)
    : call_{std::move(parameters), std::move(content)} {
  if (streams) note_events();
  reply_ = std::async(std::launch::async, [this, &route] {
    try {
      return route.answer(call_);
    } catch (const std::exception&) {
      return failure_reply();
    }
  });
}

Job::~Job() {
  cancel();
  if (reply_.valid()) reply_.wait();
}

void Job::note_events() {
  auto& watcher = call_.watcher;
  watcher.control.on_progress = [this](const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = event("progress", progress_json(progress));
  };
  watcher.control.on_message = [this](const std::string& message) {
    const std::scoped_lock lock(mutex_);
    messages_ += event("message", message_json(message));
  };
  watcher.on_verdict = [this](const Verdict& verdict) {
    if (verdict.origin != Verdict::Origin::read) return;
    const std::scoped_lock lock(mutex_);
    verdicts_.push_back(
        event("verdict", glimpse_json(abbreviate(verdict.text, verdict_bytes), verdict.value)));
    if (verdicts_.size() > most_verdicts) verdicts_.pop_front();
  };
}

bool Job::has_ended() {
  return reply_.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
}

bool Job::has_events() {
  const std::scoped_lock lock(mutex_);
  return !progress_.empty();
}

std::string Job::take_events() {
  const std::scoped_lock lock(mutex_);
  auto events = std::exchange(messages_, {});
  for (const auto& verdict : std::exchange(verdicts_, {})) events += verdict;
  return events + std::exchange(progress_, {});
}

std::string Job::last_event() {
  const auto last = reply();
  return event(last.status == 200 ? "answer" : "error", last.body);
}

}  // namespace rowsight::server

#include "model/endpoint/server_pool.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <tuple>

#include "util/files.h"
#include "util/waiting.h"

namespace rowsight {
namespace {

using Kind = Fault::Kind;

constexpr int default_concurrency = 8;
constexpr double longest_pause_seconds = 120;
constexpr auto revival_time = std::chrono::seconds(60);

/// How often one request may meet this kind of fault on one server.
int max_attempts(Kind kind) {
  switch (kind) {
    case Kind::busy:
      return 9;
    case Kind::glitch:
    case Kind::unreachable:
      return 4;
    case Kind::silent:
      return 2;
    default:
      return 1;
  }
}

double backoff_seconds(int attempts) { return 0.125 * (1 << std::min(attempts, 8)); }

std::string sentence(const std::string& address, const Fault& fault) {
  return fmt::format("The endpoint {} {}.", address, fault.what());
}

/// Waits a little for a server that is still loading its model.
std::unique_ptr<Server> connect(const Url& url, const ModelOptions& options,
                                const Control& control) {
  for (int attempts = 1;; ++attempts) {
    try {
      return std::make_unique<Server>(url, options, control);
    } catch (const Fault& fault) {
      const bool passing = fault.kind == Kind::glitch || fault.kind == Kind::busy;
      if (!passing || attempts == max_attempts(Kind::glitch) ||
          fault.retry_after > longest_pause_seconds)
        throw;
      pause(std::max(fault.retry_after, 2 * backoff_seconds(attempts)), control);
    }
  }
}

/// llama-server names its model by a path, which differs from machine to machine.
std::string short_name(const ServedModel& model) {
  return model.id.ends_with(".gguf") ? std::filesystem::path(model.id).stem().string() : model.id;
}

}  // namespace

ServerPool::ServerPool(const ModelOptions& options, const Control& control)
    : concurrency_(positive_setting("ROWSIGHT_ENDPOINT_REQUESTS", default_concurrency)) {
  std::vector<std::string> failures;
  for (const auto& address : options.endpoints) {
    const auto url = endpoint_url(address);
    try {
      members_.push_back({connect(url, options, control)});
    } catch (const Fault& fault) {
      failures.push_back(sentence(url.shown(), fault));
    }
  }
  if (members_.empty()) throw Error(failures.at(0));
  for (const auto& failure : failures) control.say(failure + " Going on without it.");

  model_ = members_.front().server->model();
  model_.id = short_name(model_);
  for (const auto& member : members_) {
    const auto& other = member.server->model();
    if (short_name(other) != model_.id)
      throw Error(fmt::format("The endpoints serve different models ({} and {}); use one model.",
                              model_.id, short_name(other)));
    model_.context = std::min(model_.context, other.context);
  }
}

std::vector<std::string> ServerPool::run(std::size_t count, const Attempt& attempt,
                                         const Control& control) {
  revive();
  std::vector<std::string> errors(count);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (auto request = next++; request < count; request = next++)
      errors[request] = complete(request, attempt, control);
  };
  std::vector<std::future<void>> workers(std::min(count, concurrency_ * members_.size()));
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  if (count > 0 && all_lost() && std::ranges::none_of(errors, &std::string::empty))
    throw Error(errors.back());
  return errors;
}

bool ServerPool::all_lost() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::none_of(members_, &std::string::empty, &Member::lost);
}

/// Gives lost servers another chance after a while, or at once if there is no other.
void ServerPool::revive() {
  const bool desperate = all_lost();
  const std::scoped_lock lock(mutex_);
  for (auto& member : members_) {
    const bool due = desperate || Clock::now() > member.paused_until + revival_time;
    if (member.lost.empty() || !due) continue;
    member.lost.clear();
    member.faults_in_a_row = 0;
  }
}

std::string ServerPool::complete(std::size_t request, const Attempt& attempt,
                                 const Control& control) {
  std::vector<int> attempts_on(members_.size());
  Member* member = nullptr;
  while ((member = acquire(member, control)) != nullptr) {
    const int attempts = ++attempts_on[member - members_.data()];
    const auto began = Clock::now();
    try {
      const std::shared_ptr<void> release(nullptr, [&](void*) {
        const std::scoped_lock lock(mutex_);
        --member->in_flight;
      });
      attempt(*member->server, request);
      note_success(*member);
      return "";
    } catch (const Fault& fault) {
      if (note_fault(*member, fault, began, attempts, control)) continue;
      if (attempts >= max_attempts(fault.kind)) return sentence(member->server->address(), fault);
      pause(backoff_seconds(attempts), control);
    }
  }
  const std::scoped_lock lock(mutex_);
  return last_loss_;
}

/// The least busy server, and if possible not the one that just failed. Null when all are lost.
ServerPool::Member* ServerPool::acquire(const Member* avoided, const Control& control) {
  const auto load = [&](const Member* member) {
    return std::tuple(member == avoided, member->in_flight);
  };
  for (; !all_lost(); pause(0.01, control)) {
    const std::scoped_lock lock(mutex_);
    Member* best = nullptr;
    for (auto& member : members_) {
      const bool free = member.lost.empty() && member.in_flight < concurrency_ &&
                        member.paused_until <= Clock::now();
      if (free && (best == nullptr || load(&member) < load(best))) best = &member;
    }
    if (best == nullptr) continue;
    ++best->in_flight;
    return best;
  }
  return nullptr;
}

void ServerPool::note_success(Member& member) {
  const std::scoped_lock lock(mutex_);
  member.faults_in_a_row = 0;
  member.last_success = Clock::now();
}

bool ServerPool::note_fault(Member& member, const Fault& fault, Clock::time_point began,
                            int attempts, const Control& control) {
  if (fault.kind == Kind::request) return false;
  const std::scoped_lock lock(mutex_);
  if (!member.lost.empty()) return true;

  // One text may trip a sound server up; it is the server's fault when nothing else works either.
  bool hopeless = attempts >= max_attempts(fault.kind);
  if (fault.kind == Kind::silent) hopeless = member.last_success < began;
  if (fault.kind == Kind::glitch)
    hopeless = ++member.faults_in_a_row > 2 * max_attempts(Kind::glitch) * concurrency_;
  if (!hopeless && fault.retry_after <= longest_pause_seconds) {
    const std::chrono::seconds wait(static_cast<int>(fault.retry_after));
    member.paused_until = std::max(member.paused_until, Clock::now() + wait);
    return false;
  }
  member.lost = last_loss_ = sentence(member.server->address(), fault);
  member.paused_until = Clock::now();
  if (std::ranges::any_of(members_, &std::string::empty, &Member::lost))
    control.say(member.lost + " Going on without it.");
  return true;
}

}  // namespace rowsight

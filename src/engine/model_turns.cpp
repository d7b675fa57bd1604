#include "engine/model_turns.h"

#include <algorithm>

namespace rowsight {
namespace {

/// A server is sent about this many prompts at once.
constexpr std::size_t small_batch = 8;
constexpr auto look_again = std::chrono::milliseconds(20);

}  // namespace

ModelTurns::Seat::Seat(ModelTurns& turns) : turns_(turns) {
  const std::scoped_lock lock(turns_.mutex_);
  account_ = turns_.accounts_.insert(turns_.accounts_.end(), Account{});
}

ModelTurns::Seat::~Seat() {
  const std::scoped_lock lock(turns_.mutex_);
  turns_.accounts_.erase(account_);
  turns_.changed_.notify_all();
}

std::shared_ptr<void> ModelTurns::Seat::take(std::size_t prompts, const Control& control) {
  std::unique_lock lock(turns_.mutex_);
  const bool slips_in = turns_.rules_.overlap && prompts <= small_batch;
  account_->waiting = true;
  account_->since = Clock::now();
  while (!slips_in && !control.cancelled() && turns_.must_wait(*account_, Clock::now()))
    turns_.changed_.wait_for(lock, look_again);
  account_->waiting = false;
  control.throw_if_cancelled();
  account_->running = true;
  lock.unlock();
  return {nullptr, [this, start = Clock::now()](void*) { give_back(Clock::now() - start); }};
}

void ModelTurns::Seat::give_back(Clock::duration used) {
  const std::scoped_lock lock(turns_.mutex_);
  account_->used += used;
  account_->running = false;
  account_->since = Clock::now();
  turns_.changed_.notify_all();
}

std::size_t ModelTurns::waiting() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<std::size_t>(std::ranges::count_if(accounts_, &Account::waiting));
}

bool ModelTurns::must_wait(const Account& own, Clock::time_point now) const {
  const auto rank = [&](const Account& account) {
    const bool overdue = account.waiting && now - account.since >= rules_.patience;
    return overdue ? Clock::duration::min() : std::min(account.used, rules_.long_use);
  };
  return std::ranges::any_of(accounts_, [&](const Account& other) {
    if (other.running && !rules_.overlap) return true;
    if (other.waiting) return std::pair(rank(other), other.since) < std::pair(rank(own), own.since);
    const bool is_between_batches = other.used.count() > 0 && now - other.since < rules_.grace;
    return (other.running || is_between_batches) && rank(other) < rank(own);
  });
}

}  // namespace rowsight

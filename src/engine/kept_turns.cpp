#include "engine/kept_turns.h"

#include <fmt/format.h>

#include <random>
#include <utility>

namespace rowsight {
namespace {

constexpr std::size_t most_turns = 500;
constexpr std::size_t most_bytes = 500'000'000;

std::size_t bytes_in(const Rows& rows) {
  std::size_t bytes = 0;
  for (const auto& row : rows.rows) {
    for (const auto& cell : row) {
      const auto* text = std::get_if<std::string>(&cell);
      bytes += sizeof(cell) + (text != nullptr ? text->size() : 0);
    }
  }
  return bytes;
}

}  // namespace

Workspace::TurnPtr KeptTurns::keep(Turn turn, Thread thread) {
  std::random_device random;
  turn.id = fmt::format("{:08x}{:08x}", random(), random());
  auto bytes = bytes_in(turn.answer.result) + turn.chart.size();
  for (const auto& row : turn.evidence_rows) bytes += bytes_in(row);
  const std::scoped_lock lock(mutex_);
  bytes_ += bytes;
  for (; !entries_.empty() && (entries_.size() >= most_turns || bytes_ > most_bytes);
       entries_.pop_front())
    bytes_ -= entries_.front().bytes;
  entries_.push_back({std::make_shared<const Turn>(std::move(turn)), std::move(thread), bytes});
  return entries_.back().turn;
}

Workspace::TurnPtr KeptTurns::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& entry : entries_)
    if (entry.turn->id == id) return entry.turn;
  throw NotFound("That answer is no longer kept; ask the question again.");
}

KeptTurns::Thread KeptTurns::take_thread(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (auto& entry : entries_)
    if (entry.turn->id == id) return std::exchange(entry.thread, {});
  return {};
}

void KeptTurns::end_threads() {
  const std::scoped_lock lock(mutex_);
  for (auto& entry : entries_) entry.thread = {};
}

}  // namespace rowsight

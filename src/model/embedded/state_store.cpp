#include "model/embedded/state_store.h"

#include <fmt/format.h>

#include <utility>

#include "util/files.h"

namespace rowsight::embedded {
namespace {

/// A question that comes back after this long begins a new scan.
constexpr std::chrono::minutes scan_pause(15);
constexpr std::size_t most_scans = 4096;

std::string_view bytes_of(TokenSpan tokens) {
  return {reinterpret_cast<const char*>(tokens.data()), tokens.size_bytes()};
}

}  // namespace

StateStore::StateStore(std::string identity, FileCache files, std::size_t memory_bytes)
    : identity_(std::move(identity)), files_(std::move(files)), memory_bytes_(memory_bytes) {}

std::string StateStore::key(TokenSpan tokens, std::size_t begin, bool can_rewind) const {
  return sha256(fmt::format("{} {} {}", identity_, can_rewind ? begin : 0, bytes_of(tokens)));
}

FileCache::Time StateStore::scan_start(TokenSpan question) {
  const auto now = FileCache::Time::clock::now();
  if (scans_.size() >= most_scans)  // Most questions are seen once: they are rows' own text.
    std::erase_if(scans_, [&](const auto& entry) {
      return entry.second.last_seen == entry.second.started ||
             now - entry.second.last_seen > scan_pause;
    });
  auto& scan =
      scans_.try_emplace(std::hash<std::string_view>()(bytes_of(question)), now, now).first->second;
  if (now - scan.last_seen > scan_pause) scan.started = now;
  scan.last_seen = now;
  return scan.started;
}

void StateStore::expect(TokenSpan prompt, std::span<const std::size_t> keep, bool can_rewind) {
  if (keep.empty()) return;
  scan_start(prompt.subspan(keep.back()));
  std::size_t begin = 0;
  for (const auto end : keep)
    files_.touch(key(prompt.first(end), std::exchange(begin, end), can_rewind));
}

void StateStore::restore(Sequence& sequence, TokenSpan wanted, std::span<const std::size_t> keep) {
  while (restore_parked(sequence, wanted) || restore_filed(sequence, wanted, keep)) {
  }
}

bool StateStore::restore_parked(Sequence& sequence, TokenSpan wanted) {
  // Loading a state takes time by its size, so a sliver of a large one is not worth it.
  constexpr std::size_t least_share = 32;
  auto best = parked_.end();
  auto reach = sequence.size();
  for (auto entry = parked_.begin(); entry != parked_.end(); ++entry) {
    const auto common = common_length(entry->tokens, wanted);
    if (entry->begin > sequence.size() || common <= reach) continue;
    const bool worthwhile =
        (common - sequence.size()) * least_share >= entry->tokens.size() - entry->begin;
    if (common < entry->tokens.size() && !(sequence.context().can_rewind() && worthwhile)) continue;
    best = entry;
    reach = common;
  }
  if (best == parked_.end()) return false;
  parked_.splice(parked_.begin(), parked_, best);
  return sequence.restore(best->state, wanted.first(reach));
}

bool StateStore::restore_filed(Sequence& sequence, TokenSpan wanted,
                               std::span<const std::size_t> keep) {
  const bool can_rewind = sequence.context().can_rewind();
  for (auto count = keep.size(); count > 0 && keep[count - 1] > sequence.size(); --count) {
    const auto begin = count == 1 ? 0 : keep[count - 2];
    if (can_rewind && begin > sequence.size()) continue;
    const auto tokens = wanted.first(keep[count - 1]);
    const auto state = files_.read(key(tokens, begin, can_rewind));
    if (state && sequence.restore(state->bytes, tokens)) return true;
  }
  return false;
}

void StateStore::keep(const Sequence& sequence, std::size_t begin, std::size_t end,
                      TokenSpan question) {
  const bool can_rewind = sequence.context().can_rewind();
  if (!can_rewind) begin = 0;
  const auto name = key(TokenSpan(sequence.tokens()).first(end), begin, can_rewind);
  if (files_.touch(name)) return;
  if (files_.make_room(sequence.saved_size(begin, end), scan_start(question)) &&
      files_.write(name, sequence.save(begin, end)))
    return;
  park(sequence, begin, end);
}

void StateStore::park(const Sequence& sequence, std::size_t begin, std::size_t end) {
  if (!sequence.context().can_rewind()) begin = 0;
  auto tokens = to_tokens(TokenSpan(sequence.tokens()).first(end));
  const auto same = [&](const Parked& entry) {
    return entry.begin <= begin && entry.tokens == tokens;
  };
  if (std::ranges::any_of(parked_, same)) return;
  auto bytes = sequence.saved_size(begin, end);
  if (bytes > memory_bytes_) return;
  for (const auto& entry : parked_) bytes += entry.state.size();
  for (; bytes > memory_bytes_; parked_.pop_back()) bytes -= parked_.back().state.size();
  parked_.push_front({std::move(tokens), begin, sequence.save(begin, end)});
}

}  // namespace rowsight::embedded

#include "query/readings.h"

#include <algorithm>

#include "reader/store.h"

namespace rowsight {
namespace {

/// A join by meaning can ask for more pairs than any machine could hold, let alone read.
constexpr std::size_t most_bytes = std::size_t{1} << 30;
constexpr std::size_t bytes_per_entry = 130;
/// The reader makes several copies of what it is given.
constexpr std::size_t slice_bytes = std::size_t{8} << 20;

bool is_kept_whole(std::string_view text) { return text.size() <= 256; }

/// `buffer` holds a long text's key. No UTF-8 text begins as such a key does.
std::string_view key_of(std::string_view text, std::string& buffer) {
  if (is_kept_whole(text)) return text;
  const auto digest = digest_of(text);
  return buffer.assign("\xFF").append(digest.begin(), digest.end());
}

}  // namespace

const std::string& Readings::text_of(const Slot& slot) {
  return slot.second.long_text ? *slot.second.long_text : slot.first;
}

Readings::Slot& Readings::slot_of(const ReadTask& task, std::string_view text) {
  std::string buffer;
  const auto key = key_of(text, buffer);
  auto& texts = entries_[task];
  if (const auto found = texts.find(key); found != texts.end()) return *found;
  bytes_ += key.size() + bytes_per_entry + (texts.empty() ? task.question.size() : 0);
  if (too_many()) throw Error("Too many readings.");
  return *texts.try_emplace(std::string(key)).first;
}

std::optional<Reading> Readings::reading_in(const Entry& entry) const {
  if (entry.state == State::missing || entry.state == State::failed ||
      (entry.state == State::guessed && doubts_guesses))
    return std::nullopt;
  return entry.whole ? *entry.whole : Reading{.probability = entry.probability};
}

std::optional<Reading> Readings::look_up(const ReadTask& task, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  auto& slot = slot_of(task, text);
  auto& entry = slot.second;
  if (entry.last_statement != statement_) {
    if (entry.state == State::missing) {
      if (!is_kept_whole(text)) {
        if (long_bytes_ > most_long_bytes) return std::nullopt;
        entry.long_text = std::make_unique<std::string>(text);
        long_bytes_ += text.size();
      }
      missing_[task].push_back(&slot);
    }
    entry.last_statement = statement_;
    entry.rows = 0;
  }
  ++entry.rows;
  return reading_in(entry);
}

std::optional<std::string> Readings::look_up(SummaryTask task) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = summaries_.find(task); found != summaries_.end()) return found->second;
  missing_summaries_.insert(std::move(task));
  return std::nullopt;
}

void Readings::note_pair(const ReadTask& task, std::string_view text, Sides sides) {
  const std::scoped_lock lock(mutex_);
  auto& entry = slot_of(task, text).second;
  if (entry.sides) return;
  bytes_ += 2 * sizeof(Sides);
  for (auto* side : {&sides.left, &sides.right}) {
    const auto [kept, is_new] = sides_.emplace(*side);
    if (is_new) bytes_ += side->size() + bytes_per_entry;
    *side = *kept;
  }
  entry.sides = std::make_unique<Sides>(sides);
}

bool Readings::too_many() const { return bytes_ > most_bytes; }

void Readings::begin_statement() {
  ++statement_;
  for (const auto& [task, slots] : missing_)
    for (auto* slot : slots) slot->second.long_text.reset();
  long_bytes_ = 0;
  missing_.clear();
  missing_summaries_.clear();
}

std::int64_t Readings::unfilled(const ReadTask& task) const {
  return std::ranges::count(missing_.at(task), State::missing,
                            [](const Slot* slot) { return slot->second.state; });
}

void Readings::fill(const ReadTask& task, const Supply& supply) {
  const auto& slots = missing_.at(task);
  for (auto next = slots.begin(); next != slots.end();) {
    std::vector<Slot*> slice;
    std::vector<std::string> texts;
    for (std::size_t bytes = 0; next != slots.end() && bytes < slice_bytes; ++next) {
      if ((*next)->second.state != State::missing) continue;
      slice.push_back(*next);
      bytes += texts.emplace_back(text_of(**next)).size() + bytes_per_entry;
    }
    if (slice.empty()) break;
    auto readings = supply(texts);
    for (std::size_t i = 0; i < slice.size(); ++i)
      if (readings[i]) add(*slice[i], std::move(*readings[i]));
  }
}

void Readings::recall(const ReadTask& task, Reader& reader) {
  fill(task, [&](std::span<const std::string> texts) {
    auto known = reader.recall(task, texts);
    for (auto& reading : known)
      if (reading && !reading->error.empty()) reading.reset();
    return known;
  });
}

void Readings::add(Slot& slot, Reading reading, State state) {
  ++count_;
  auto& entry = slot.second;
  entry.state = reading.error.empty() ? state : State::failed;
  if (entry.state == State::failed) ++failures_[reading.error];
  entry.probability = reading.probability;
  if (reading.text || reading.number) entry.whole = std::make_unique<Reading>(std::move(reading));
}

void Readings::add(const SummaryTask& task, std::optional<std::string> summary) {
  ++count_;
  if (!summary) ++failures_["no summary was made"];
  summaries_[task] = std::move(summary);
}

std::optional<Reading> Readings::find(const ReadTask& task, std::string_view text) const {
  const auto texts = entries_.find(task);
  if (texts == entries_.end()) return std::nullopt;
  std::string buffer;
  const auto found = texts->second.find(key_of(text, buffer));
  return found == texts->second.end() ? std::nullopt : reading_in(found->second);
}

std::int64_t Readings::failed() const {
  std::int64_t total = 0;
  for (const auto& [cause, count] : failures_) total += count;
  return total;
}

std::vector<double> Readings::certainties() const {
  std::vector<double> all;
  for (const auto& [task, texts] : entries_) {
    const bool is_verdict = task.kind == ReadKind::filter || task.kind == ReadKind::score;
    for (const auto& [text, entry] : texts) {
      if (entry.last_statement != statement_ ||
          (entry.state != State::read && entry.state != State::guessed))
        continue;
      const double chance = entry.probability;
      all.push_back(is_verdict ? std::max(chance, 1 - chance) : chance);
    }
  }
  return all;
}

}  // namespace rowsight

#include "query/readings.h"

#include <algorithm>

namespace rowsight {
namespace {

/// A join by meaning can ask for more pairs than any machine could hold, let alone read.
constexpr std::size_t most_bytes = std::size_t{1} << 30;
constexpr std::size_t bytes_per_entry = 200;

}  // namespace

const Reading* Readings::look_up(const ReadTask& task, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = entries_[task].try_emplace(std::string(text));
  if (is_new) bytes_ += text.size() + task.question.size() + bytes_per_entry;
  if (too_many()) throw Error("Too many readings.");
  auto& entry = found->second;
  if (!entry.reading && entry.last_statement != statement_) missing_[task].emplace_back(text);
  entry.last_statement = statement_;
  return entry.reading && entry.reading->error.empty() ? &*entry.reading : nullptr;
}

std::optional<std::string> Readings::look_up(SummaryTask task) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = summaries_.find(task); found != summaries_.end()) return found->second;
  missing_summaries_.insert(std::move(task));
  return std::nullopt;
}

bool Readings::too_many() const { return bytes_ > most_bytes; }

void Readings::begin_statement() {
  ++statement_;
  missing_.clear();
  missing_summaries_.clear();
}

void Readings::add(const ReadTask& task, std::string text, Reading reading) {
  ++count_;
  if (!reading.error.empty()) ++failures_[reading.error];
  entries_[task][std::move(text)].reading = std::move(reading);
}

void Readings::add(const SummaryTask& task, std::optional<std::string> summary) {
  ++count_;
  if (!summary) ++failures_["no summary was made"];
  summaries_[task] = std::move(summary);
}

void Readings::clear() {
  begin_statement();
  entries_.clear();
  summaries_.clear();
  failures_.clear();
  bytes_ = 0;
  count_ = 0;
  assumed_verdict.reset();
}

const Reading* Readings::find(const ReadTask& task, const std::string& text) const {
  const auto texts = entries_.find(task);
  if (texts == entries_.end() || !texts->second.contains(text)) return nullptr;
  const auto& reading = texts->second.at(text).reading;
  return reading && reading->error.empty() ? &*reading : nullptr;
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
      if (entry.last_statement != statement_ || !entry.reading || !entry.reading->error.empty())
        continue;
      const double chance = entry.reading->probability;
      all.push_back(is_verdict ? std::max(chance, 1 - chance) : chance);
    }
  }
  return all;
}

}  // namespace rowsight

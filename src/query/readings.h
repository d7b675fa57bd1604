#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "reader/reader.h"

namespace rowsight {

/// The texts that one `ai_summarize` group holds, in order.
struct SummaryTask {
  std::string instruction;
  std::vector<std::string> texts;
  auto operator<=>(const SummaryTask&) const = default;
};

/// What one query's `ai_*` calls have asked for, and what the reader has said. DuckDB's threads
/// call `look_up` and `note_pair` while a statement runs; all else is for the time between
/// statements. A short text is held once, and a long one only until it is read.
class Readings {
 public:
  enum class State : std::uint8_t { missing, read, failed, guessed, pruned };
  /// The parts of two rows that a join by meaning has put into one call.
  struct Sides {
    std::string_view left;
    std::string_view right;
  };
  struct Entry {
    double probability = 0;
    std::unique_ptr<Reading> whole;  ///< Only for a reading that has a text or a number.
    std::unique_ptr<Sides> sides;
    std::unique_ptr<std::string> long_text;  ///< Only while it is listed as missing.
    int last_statement = -1;
    std::uint32_t rows = 0;  ///< How often that statement asked for it.
    State state = State::missing;
  };
  /// A text, or a long text's digest, and its entry. It stays in place.
  using Slot = std::pair<const std::string, Entry>;
  /// For a slot that is listed as missing.
  static const std::string& text_of(const Slot& slot);
  /// Gives a reading, or nothing, for each of the texts.
  using Supply = std::function<std::vector<std::optional<Reading>>(std::span<const std::string>)>;

  /// Nothing when the text is not read yet, in which case it is noted as missing, or if that
  /// failed. Once too much is missing, further long texts are left for the next statement.
  std::optional<Reading> look_up(const ReadTask& task, std::string_view text);
  std::optional<std::string> look_up(SummaryTask task);
  void note_pair(const ReadTask& task, std::string_view text, Sides sides);

  /// Whether the readings asked for would take over 1 GB, from which point `look_up` throws.
  [[nodiscard]] bool too_many() const;
  /// Forgets what was missing or used.
  void begin_statement();
  /// In the order in which the statement met the texts. Slots stay listed once they are filled.
  [[nodiscard]] const auto& missing() const { return missing_; }
  [[nodiscard]] const auto& missing_summaries() const { return missing_summaries_; }
  /// How many of the task's missing texts are still so.
  [[nodiscard]] std::int64_t unfilled(const ReadTask& task) const;
  /// Offers those texts to `supply`, a bounded number at a time.
  void fill(const ReadTask& task, const Supply& supply);
  /// Fills in what the reader knows without reading.
  void recall(const ReadTask& task, Reader& reader);
  void add(Slot& slot, Reading reading, State state = State::read);
  void add(const SummaryTask& task, std::optional<std::string> summary);

  /// Nothing unless the text has a reading or a guess.
  [[nodiscard]] std::optional<Reading> find(const ReadTask& task, std::string_view text) const;
  /// The chance of being right, for each reading that the last statement used.
  [[nodiscard]] std::vector<double> certainties() const;
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t failed() const;
  /// How many readings each cause has made fail.
  [[nodiscard]] const std::map<std::string, std::int64_t>& failures() const { return failures_; }

  /// The most bytes of long texts to hold at a time.
  std::size_t most_long_bytes = std::size_t{256} << 20;
  /// What `ai_filter` gives for a text whose verdict is not known, in place of NULL.
  std::optional<bool> assumed_verdict;
  /// Makes guessed readings look like failed ones.
  bool doubts_guesses = false;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  Slot& slot_of(const ReadTask& task, std::string_view text);
  [[nodiscard]] std::optional<Reading> reading_in(const Entry& entry) const;

  std::mutex mutex_;  // Guards every member while a statement runs.
  std::map<ReadTask, std::unordered_map<std::string, Entry, Hash, std::equal_to<>>> entries_;
  std::map<ReadTask, std::vector<Slot*>> missing_;
  std::set<std::string, std::less<>> sides_;
  std::map<SummaryTask, std::optional<std::string>> summaries_;
  std::set<SummaryTask> missing_summaries_;
  std::map<std::string, std::int64_t> failures_;
  std::size_t bytes_ = 0;
  std::size_t long_bytes_ = 0;  ///< Of the long texts that are held.
  std::int64_t count_ = 0;
  int statement_ = 0;
};

}  // namespace rowsight

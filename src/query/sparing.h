#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "query/ai_calls.h"
#include "query/readings.h"
#include "reader/shortcuts/guarantee.h"
#include "reader/shortcuts/shortcut_reader.h"

namespace rowsight {

/// Spares the model the readings that the user's shortcuts allow, and accounts for them. With a
/// reader that offers no shortcuts it only gives advice.
class Sparing {
 public:
  Sparing(Readings& readings, const AiCalls& calls, Reader& reader, Control& control);

  /// Fills in guesses and pruned pairs for tasks of one turn, whose cached readings are recalled.
  void spare(std::span<const ReadTask> tasks);

  /// The most rows whose guess differs from the model's verdict, at the confidence asked for.
  /// Nothing if no text was guessed.
  [[nodiscard]] std::optional<std::int64_t> most_wrong() const;
  /// What was guessed and how well; `most_wrong` must be set.
  [[nodiscard]] std::string guess_notice() const;
  /// What `--candidates` did; nothing without it.
  [[nodiscard]] std::optional<std::string> pruning_notice() const;

 private:
  void advise(std::span<const Pair> pairs, std::int64_t unread);
  void prune(std::span<const Pair> pairs, std::span<Readings::Slot* const> slots);
  void guess(const ReadTask& task, const Guarantee& guarantee);

  Readings& readings_;
  const AiCalls& calls_;
  ShortcutReader* reader_;
  Shortcuts shortcuts_;
  Control& control_;
  bool advised_ = false;
  std::int64_t pairs_ = 0;
  std::int64_t pruned_ = 0;
  std::set<std::size_t> guessed_turns_;
  std::int64_t texts_ = 0;  ///< Of the tasks that have guesses.
  std::int64_t guessed_ = 0;
  std::int64_t most_wrong_ = 0;
};

}  // namespace rowsight

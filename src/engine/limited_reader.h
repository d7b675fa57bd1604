#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "engine/corrected_reader.h"
#include "engine/meter.h"
#include "reader/shortcuts/kept_guesses.h"
#include "rowsight/engine.h"

namespace rowsight {

/// The reader of one request. Once a limit is reached, texts that are not cached get a failed
/// reading that names it, so that the query layer gives bounds as for any other failure.
class LimitedReader : public ShortcutReader {
 public:
  LimitedReader(std::function<Model&()> open_model, std::function<Model&()> open_embedder,
                Meter& meter, const AskOptions& options, const EngineOptions& engine);

  std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                             std::span<const std::string> texts) override;
  std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                            Control& control) override;
  std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                 Control& control) override;
  std::optional<std::string> summarize(const std::string& instruction,
                                       std::span<const std::string> texts,
                                       Control& control) override;

  [[nodiscard]] const Shortcuts& shortcuts() const override { return shortcuts_; }
  Guesses guess(const ReadTask& task, std::span<const CountedText> texts, std::size_t unread,
                const Guarantee& guarantee, Control& control) override;
  std::vector<std::size_t> prune(std::span<const Pair> pairs, Control& control) override;

  /// The texts that the model has read, as opposed to those recalled or passed over. Nothing if
  /// there was no call to `read` or `summarize`.
  [[nodiscard]] std::optional<std::int64_t> rows_read() const { return rows_read_; }
  /// The option that stopped the reading, as in "--max-rows 100"; empty if none did.
  [[nodiscard]] const std::string& stopped_by() const { return stopped_by_; }
  [[nodiscard]] std::int64_t corrections_used() const { return reader_.corrections_used(); }

 private:
  void read_in_slices(const ReadTask& task, std::span<const std::string> texts, Control& control);
  void check_limits();
  [[nodiscard]] std::int64_t tokens_spent() const;
  [[nodiscard]] std::int64_t rows_left() const;

  Meter& meter_;
  ReadLimits limits_;
  Shortcuts shortcuts_;
  MeteredModel model_;
  Meter embedder_meter_{nullptr};  ///< Usage is the language model's alone.
  MeteredModel embedder_;
  CorrectedReader reader_;
  KeptGuesses guesses_;
  std::optional<std::int64_t> rows_read_;
  std::int64_t rows_in_summary_ = 0;  ///< Of the summary that is being made.
  std::string stopped_by_;
};

}  // namespace rowsight

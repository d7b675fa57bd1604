#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rowsight/control.h"

namespace rowsight {

enum class ReadKind : std::uint8_t { filter, extract, number, classify, score };

/// What to find out about each text.
struct ReadTask {
  ReadKind kind = ReadKind::filter;
  std::string question;             ///< Empty for `classify`.
  std::vector<std::string> labels;  ///< For `classify`.
  auto operator<=>(const ReadTask&) const = default;
};

/// What one text says.
struct Reading {
  std::string error;  ///< Why the reading failed, in which case nothing else is set.
  /// filter and score: the chance of "yes", whose verdict is `probability > 0.5`.
  /// Otherwise the chance that `text` is right.
  double probability = 0;
  /// extract and number: a span of the text, or nothing when it does not say. classify: the label.
  std::optional<std::string> text;
  std::optional<double> number;  ///< number: the span, parsed.
};

/// Answers one question about many texts. Results are in the order of `texts`.
class Reader {
 public:
  virtual ~Reader() = default;

  /// What is already known, from this run or an earlier one. Never loads the model.
  virtual std::vector<std::optional<Reading>> recall(const ReadTask& task,
                                                     std::span<const std::string> texts) = 0;
  /// Reads each distinct text that is not yet known, and reports progress. A text's reading does
  /// not depend on which others come with it. Finished readings are kept even if this throws.
  virtual std::vector<Reading> read(const ReadTask& task, std::span<const std::string> texts,
                                    Control& control) = 0;
  /// For texts already read, the passage of each that best supports its reading: a substring.
  virtual std::vector<std::string> quote(const ReadTask& task, std::span<const std::string> texts,
                                         Control& control) = 0;
  /// One summary of all the texts, however many; nothing if the model fails to give one.
  virtual std::optional<std::string> summarize(const std::string& instruction,
                                               std::span<const std::string> texts,
                                               Control& control) = 0;
};

}  // namespace rowsight

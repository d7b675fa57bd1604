#pragma once

#include <memory>

#include "reader/interview.h"
#include "reader/reader.h"

namespace rowsight {

using Passages = std::span<const std::string_view>;

/// Puts one task to the model. There is one class for each sort of answer.
class Examiner {
 public:
  virtual ~Examiner() = default;

  /// One reading for each passage, which is not blank and fits the model's context.
  virtual std::vector<Reading> read(Passages passages) = 0;
  /// The reading of a whole text, from those of its passages: none if it is blank, several if it
  /// is longer than the context. None of them failed.
  [[nodiscard]] virtual Reading combine(std::span<const Reading> parts) const = 0;
  /// The part of a long passage that best supports its reading.
  virtual std::string_view quote(std::string_view passage, const Reading& reading) = 0;
};

// The interview must outlive the examiner.

/// filter and score.
std::unique_ptr<Examiner> make_verdict_examiner(Interview& interview, const ReadTask& task);
/// extract and number.
std::unique_ptr<Examiner> make_span_examiner(Interview& interview, const ReadTask& task);
/// classify.
std::unique_ptr<Examiner> make_label_examiner(Interview& interview, const ReadTask& task);

}  // namespace rowsight

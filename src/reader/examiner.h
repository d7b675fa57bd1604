#pragma once

#include <memory>

#include "model/model.h"
#include "reader/reader.h"

namespace rowsight {

/// Puts one task to the model. There is one class for each sort of answer.
class Examiner {
 public:
  virtual ~Examiner() = default;

  /// One reading for each passage, which is not blank and fits the model's context.
  virtual std::vector<Reading> read(std::span<const std::string_view> passages,
                                    Control& control) = 0;
  /// The reading of a whole text, from those of its passages: none if it is blank, several if it
  /// is longer than the context. None of them failed.
  [[nodiscard]] virtual Reading combine(std::span<const Reading> parts) const = 0;
};

/// filter and score.
std::unique_ptr<Examiner> make_verdict_examiner(Model& model, const ReadTask& task);
/// extract and number.
std::unique_ptr<Examiner> make_span_examiner(Model& model, const ReadTask& task);
/// classify.
std::unique_ptr<Examiner> make_label_examiner(Model& model, const ReadTask& task);

}  // namespace rowsight

#pragma once

#include <string_view>

namespace rowsight {

/// Where the line between two replies lies for one question and one model.
///
/// A small model orders texts well, but the odds at which "no" turns into "yes" drift with the
/// question. So it is first shown made-up texts whose answers are known, the anchors, and the line
/// is drawn between their odds. No row takes part.
class Calibration {
 public:
  /// Takes the odds as they come.
  Calibration() = default;
  /// The odds for a text that says yes, for one that says no, and for one that is on the subject
  /// but does not say. Unless they are finite and in a sensible order, they are ignored.
  /// The line for short texts lies `short_share` of the way to `yes` from the mean of the others.
  Calibration(double yes, double no, double silent, double short_share);

  [[nodiscard]] bool is_anchored() const { return anchored_; }
  /// How far the text's odds are above the line.
  [[nodiscard]] double margin(std::string_view text, double odds) const;

 private:
  bool anchored_ = false;
  double short_line_ = 0;
  double long_line_ = 0;
};

}  // namespace rowsight

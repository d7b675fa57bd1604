#include "reader/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reader/interview.h"

namespace rowsight {

Calibration::Calibration(double yes, double no, double silent, double short_share)
    : anchored_(std::isfinite(yes + no + silent) && yes > no) {
  if (!anchored_) return;
  silent = std::clamp(silent, no, yes);
  const double not_yes = std::midpoint(no, silent);
  short_line_ = std::lerp(not_yes, yes, short_share);
  // A long text has more words that merely sound like a yes, so its line is higher.
  long_line_ = std::midpoint(not_yes, yes);
}

double Calibration::margin(std::string_view text, double odds) const {
  return odds - (is_long(text) ? long_line_ : short_line_);
}

}  // namespace rowsight

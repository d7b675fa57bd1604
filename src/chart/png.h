#pragma once

#include <string>

#include "chart/chart.h"
#include "rowsight/control.h"

namespace rowsight {

struct Picture {
  std::string png;
  /// Some of the characters that no font here has, which are drawn as boxes; else empty.
  std::string missing_characters;
};

/// `to_svg(chart)`, drawn by the program resvg in this machine's fonts. Throws if there is no font.
Picture to_png(const Chart& chart, int pixels_wide, const Control& control);

}  // namespace rowsight

#pragma once

#include "eval/report/document.h"
#include "eval/report/figures.h"

namespace rowsight {

/// A share as "41.5%", or "-" for NaN.
std::string percent(double share);
/// "33.0 to 50.4", in percent.
std::string interval(const Estimate& estimate);
/// A bar or point at `x`, in percent, with its whisker.
ChartPoint percent_point(double x, const Estimate& estimate);

/// Everything about one dataset.
void write_dataset(Document& document, const Comparison& comparison);
void write_breakdowns(Document& document, const Comparison& comparison);
void write_failures(Document& document, const Comparison& comparison);

}  // namespace rowsight

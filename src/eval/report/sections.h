#pragma once

#include <functional>

#include "eval/report/document.h"
#include "eval/report/figures.h"

namespace rowsight {

/// A share as "41.5%", or "-" for NaN.
std::string percent(double share);
/// "33.0 to 50.4", in percent.
std::string interval(const Estimate& estimate);
/// A bar or point at `x`, in percent, with its whisker.
ChartPoint percent_point(double x, const Estimate& estimate);

/// Names the group of an attempt; an empty name leaves it out, as does a method with no group.
using Grouping = std::function<std::string(const Attempt&)>;
struct Breakdown {
  std::string subject;
  Grouping grouping;
  std::vector<std::string> order;  ///< Other groups follow these, alphabetically.
};

/// The CFMS paper's small, medium and large tables.
Breakdown by_table_tokens();
/// Groups a figure from each of the ascending `bounds` up to the next. NaN is left out.
Breakdown by_ranges(std::string subject, const std::vector<int>& bounds,
                    std::function<double(const Attempt&)> figure);

/// Each writes a table and a chart under the heading, and returns whether there was any group.
bool write_accuracy_by(Document& document, const std::string& heading, const Comparison& comparison,
                       const Breakdown& breakdown);
bool write_shares(Document& document, const std::string& heading, const Comparison& comparison,
                  const Breakdown& breakdown);

/// Everything about one dataset.
void write_dataset(Document& document, const Comparison& comparison);
void write_breakdowns(Document& document, const Comparison& comparison);
void write_failures(Document& document, const Comparison& comparison);

}  // namespace rowsight

// The tables and figures of the papers, by name. docs/experiments.md lists them.
#pragma once

#include "eval/report/document.h"
#include "eval/report/figures.h"

namespace rowsight {

/// Throws `UsageError`, with the choices, for a name that is none of them.
void check_analyses(const std::vector<std::string>& names);
/// Those of the run's experiment that this release knows.
std::vector<std::string> analyses_of(const RunHeader& header);

void write_analysis(Document& document, const std::string& name,
                    const std::vector<Comparison>& comparisons);

}  // namespace rowsight

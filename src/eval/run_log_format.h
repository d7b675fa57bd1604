#pragma once

#include <string>
#include <string_view>

#include "eval/run_log.h"

namespace rowsight {

/// How every run log begins.
inline constexpr std::string_view run_log_start = R"({"format":"rowsight-run",)";

/// Each of these is one line of a run log, without its ending.
std::string log_line(const RunHeader& header);
std::string log_line(const Attempt& attempt);
std::string log_line(const Attempt& attempt, const Judgement& judgement);
/// The way back from such a line.
Attempt attempt_in(const std::string& line);

}  // namespace rowsight

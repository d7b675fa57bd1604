#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rowsight/control.h"

namespace rowsight {

/// Runs a program from PATH and passes on each line that it prints, on either stream. Returns
/// whether it succeeded. Cancelling ends the program and its children.
bool run_program(std::vector<std::string> arguments,
                 const std::function<void(const std::string& line)>& on_line,
                 const Control& control);

}  // namespace rowsight

#pragma once

#include <functional>
#include <iosfwd>
#include <string>

#include "mcp/tools.h"

namespace rowsight::mcp {

/// Speaks the Model Context Protocol, one JSON-RPC message a line, until `input` ends or `control`
/// is cancelled. `send` gets each line with its break, from any thread but one at a time.
void serve(Tools& tools, const std::string& version, std::istream& input,
           const std::function<void(const std::string&)>& send, const Control& control);

}  // namespace rowsight::mcp

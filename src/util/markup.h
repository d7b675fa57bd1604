#pragma once

#include <string>
#include <string_view>

namespace rowsight {

/// The text as it must stand in HTML or XML, in an element or a quoted attribute. Control
/// characters that XML forbids become spaces.
std::string escape_markup(std::string_view text);

}  // namespace rowsight

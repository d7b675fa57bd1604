#pragma once

#include <string_view>

namespace rowsight {

/// A text file of the source tree that was compiled in, by its path: "prompts/plan/sql.txt".
/// `cmake/resources.cmake` says which files are. Throws `std::out_of_range` for any other.
std::string_view resource(std::string_view path);

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rowsight::load {

/// The files that a path stands for, in order: itself, the tables in a folder, or what a pattern
/// matches. Throws an `Error`, with near matches, when there are none.
std::vector<std::string> find_files(const std::string& path);

/// What to call a table made of all those files.
std::string common_name(const std::string& path);

struct FileState {
  /// Changes when any of the files does; empty for pipes and standard input.
  std::string stamp;
  std::uintmax_t effort = 0;  ///< Their size, where a compressed byte counts as many.
};

FileState state_of(const std::vector<std::string>& files);

}  // namespace rowsight::load

#pragma once

#include <filesystem>

namespace rowsight {

/// The program or shared library that holds this code.
std::filesystem::path own_binary();

/// The folder of rowsight's dependencies, laid out as a conda environment: lib, bin, fonts, ssl.
/// It is the build's environment, or the copy that an installation carries.
std::filesystem::path tools_dir();

}  // namespace rowsight

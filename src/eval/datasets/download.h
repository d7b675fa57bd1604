#pragma once

#include <filesystem>
#include <string>

#include "rowsight/control.h"

namespace rowsight {

/// The folder of a public dataset, fetched from its official home unless it is already in the
/// user's cache. It appears whole or not at all. Throws `UsageError` for an unknown name.
std::filesystem::path download_dataset(const std::string& name, Control& control);

}  // namespace rowsight

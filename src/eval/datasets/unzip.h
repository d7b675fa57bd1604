#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "rowsight/control.h"

namespace rowsight {

/// Unpacks the named folders ("data/") into `target`. They may lie at the archive's top or in one
/// enclosing folder. Only plain files are written, and only below `target`; an archive that tries
/// otherwise, lacks the folders or unpacks to more than `most_bytes` is refused.
void unzip(const std::filesystem::path& archive, const std::vector<std::string>& folders,
           const std::filesystem::path& target, const Control& control,
           std::int64_t most_bytes = std::int64_t{4} << 30);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/hub/repository.h"
#include "rowsight/control.h"

// The Hugging Face hub, as `HF_ENDPOINT`, `HF_TOKEN` and `HF_HUB_OFFLINE` describe it. Both calls
// throw `Refusal` if the hub withholds the repository, and `Outage` if it cannot be asked.

namespace rowsight {

std::vector<RepositoryFile> list_repository(const std::string& repository, const Control& control);

/// Saves the files below `folder`, under their own paths.
void download_files(const std::string& repository, const std::vector<RepositoryFile>& files,
                    const std::filesystem::path& folder, const Control& control);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/hub/repository.h"
#include "rowsight/control.h"

// The models folder: `OWNER/NAME/QUANT/` holds one finished model, and `OWNER/NAME/usual` says
// which quantisation the bare name stands for.

namespace rowsight {

struct ModelFile {
  std::string name;                 ///< For people. For a stored model, `owner/name:quant`.
  std::filesystem::path file;       ///< A GGUF file, or the first of its parts.
  std::filesystem::path projector;  ///< Of a vision model; else empty.
};

/// The model that a file, folder or hub name stands for, downloaded and converted if need be.
/// Uses no network if it is there already.
ModelFile obtain_model(const std::string& name, const Control& control,
                       Sight sight = Sight::unneeded);

/// The stored model of this hub name.
std::optional<ModelFile> find_stored(const std::string& name, Sight sight = Sight::unneeded);
/// In order of name.
std::vector<ModelFile> stored_models();

/// Where the 8-bit copies of all models are kept.
std::filesystem::path converted_dir();

/// Deletes a stored model with its 8-bit copy and unfinished downloads; without `:quant`, every
/// quantisation.
void remove_stored(const std::string& name, const Control& control);

}  // namespace rowsight

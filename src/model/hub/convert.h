#pragma once

#include <filesystem>
#include <string>

#include "model/hub/repository.h"
#include "rowsight/control.h"

namespace rowsight {

/// Throws unless `convert` can produce this quantisation.
void check_convertible(const std::string& quant);

/// Turns the selected safetensors below `source` into the GGUF file `target` with llama.cpp's
/// converter, whose tools are installed on first need. Intermediate files are made beside
/// `target`, and deleted. A projector that is needed is put there too.
void convert(const std::filesystem::path& source, const FileSelection& selection,
             const std::filesystem::path& target, Sight sight, const Control& control);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <memory>

#include "model/model.h"
#include "reader/reader.h"

namespace rowsight {

/// A reader that asks `model`, which must outlive it, and keeps readings under `cache_dir`
/// (in memory only when that is empty). Cheap to make.
std::unique_ptr<Reader> make_model_reader(Model& model, const std::filesystem::path& cache_dir);

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "model/model.h"
#include "reader/reader.h"

namespace rowsight {

/// Is told of each text as soon as the model has read it.
using OnRead = std::function<void(const ReadTask&, std::string_view text, const Reading&)>;

/// A reader that asks `model`, which must outlive it, and keeps readings under `cache_dir`
/// (in memory only when that is empty). Cheap to make.
std::unique_ptr<Reader> make_model_reader(Model& model, const std::filesystem::path& cache_dir,
                                          OnRead on_read = {});

}  // namespace rowsight

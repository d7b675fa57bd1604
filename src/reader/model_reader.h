#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "model/model.h"
#include "reader/reader.h"

namespace rowsight {

/// Is told of each text as soon as the model has read it.
using OnRead = std::function<void(const ReadTask&, std::string_view text, const Reading&)>;

/// Takes the readings of some of a job's texts.
using KeepReadings = std::function<void(std::span<const std::string_view>, std::vector<Reading>)>;
/// Has other engines read all the texts. False if it leaves them to this one.
using ReadElsewhere = std::function<bool(const ReadTask&, std::span<const std::string_view>,
                                         const KeepReadings&, Control&)>;

/// A reader that asks `model`, which must outlive it, and keeps readings under `cache_dir`
/// (in memory only when that is empty). Cheap to make.
std::unique_ptr<Reader> make_model_reader(Model& model, const std::filesystem::path& cache_dir,
                                          OnRead on_read = {}, ReadElsewhere elsewhere = {});

}  // namespace rowsight

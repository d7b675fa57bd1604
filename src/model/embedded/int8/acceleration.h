#pragma once

#include <llama.h>

#include <filesystem>
#include <memory>
#include <string>

#include "model/embedded/int8/backend.h"
#include "rowsight/control.h"

namespace rowsight::embedded {

/// ROWSIGHT_INT8: "off", "auto" (as the trial finds) or "always".
std::string int8_setting();

/// Hands the model's large matrix products to oneDNN, if a short trial shows a gain on this CPU
/// and there is memory and disk for an 8-bit copy of the weights; otherwise gives null. The trial's
/// result and the copy are kept in `dir`, so only the first use takes time.
std::unique_ptr<Int8Registration> accelerate(const llama_model& model, const std::string& identity,
                                             const std::filesystem::path& dir, int threads,
                                             const Control& control);

/// Deletes what `accelerate` keeps of the model.
void erase_conversions(const std::string& identity, const std::filesystem::path& dir);

}  // namespace rowsight::embedded

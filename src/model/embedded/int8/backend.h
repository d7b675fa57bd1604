#pragma once

#include <ggml.h>

#include <cstdint>
#include <map>

#include "model/embedded/file_cache.h"

namespace rowsight::embedded {

/// Offers llama.cpp a ggml back end for products with converted matrices. Call it once, before any
/// model is loaded. It takes no work until matrices are registered.
void register_int8_backend();

using ConvertedMatrices = std::map<const ggml_tensor*, MappedBytes>;

/// While this lives, the back end computes the matrices' products with `least_rows` or more tokens.
/// Create it before the model's contexts, and end it before the model.
class Int8Registration {
 public:
  Int8Registration(ConvertedMatrices converted, std::int64_t least_rows);
  ~Int8Registration();
  Int8Registration(const Int8Registration&) = delete;
  Int8Registration& operator=(const Int8Registration&) = delete;

 private:
  ConvertedMatrices matrices_;
};

}  // namespace rowsight::embedded

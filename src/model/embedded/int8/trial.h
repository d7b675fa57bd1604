#pragma once

#include <ggml.h>

namespace rowsight::embedded {

/// Times llama.cpp's product and oneDNN's on one matrix, for a fraction of a second. Gives the
/// number of tokens from which oneDNN's is faster, or 0 if it gains too little to be worth using.
int measure_least_rows(ggml_tensor& weights);

}  // namespace rowsight::embedded

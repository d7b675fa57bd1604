#pragma once

#include <ggml.h>

namespace rowsight::embedded {

// llama.cpp attends token by token in batches of fewer than 64, which is several times slower than
// a matrix product. These compute its attention node with oneDNN's product and softmax instead.

/// False for a lone token, and for the rarer kinds of attention.
bool can_attend(const ggml_tensor& node);
void attend(ggml_tensor& node, int threads);

}  // namespace rowsight::embedded

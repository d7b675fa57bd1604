#pragma once

#include <ggml.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace rowsight::embedded {

/// Names the byte layout that `convert_matrix` gives for this shape on this CPU. Empty if oneDNN
/// has no fast product for it.
std::string int8_layout(const ggml_tensor& weights);

/// A weight matrix as 8-bit numbers in oneDNN's layout, with a scale and an offset for each row.
std::string convert_matrix(const ggml_tensor& weights, int threads);

/// Multiplies activations by converted matrices. For one thread at a time.
class Int8Product {
 public:
  Int8Product();
  ~Int8Product();
  Int8Product(const Int8Product&) = delete;
  Int8Product& operator=(const Int8Product&) = delete;

  /// Rounds the activations, which serve all products until the next call.
  void set_input(const ggml_tensor& input, int threads);
  /// Fills `output` as `ggml_mul_mat` would.
  void multiply(std::string_view converted, ggml_tensor& output);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight::embedded

#pragma once

#include <llama-cpp.h>

#include <cstddef>

#include "model/embedded/threads.h"
#include "model/embedded/tokens.h"
#include "rowsight/control.h"

namespace rowsight::embedded {

/// A llama.cpp context and the batch that is being filled for it.
class Runner {
 public:
  /// Throws an `Error` if the context cannot be created.
  Runner(llama_model& model, llama_context_params params, int threads);

  [[nodiscard]] llama_context* context() const { return context_.get(); }
  [[nodiscard]] llama_memory_t memory() const { return llama_get_memory(context()); }

  void start_batch();
  /// Gives the token's index in the batch. With `output`, its logits or embedding are computed.
  int add(Token token, std::size_t position, llama_seq_id sequence, bool output);
  /// Lets a token of the batch belong to one more sequence.
  void share(int index, llama_seq_id sequence);
  /// Computes the batch, giving up within it if cancelled.
  void compute(const Control& control);

 private:
  llama_context_ptr context_;
  llama_batch_ext_ptr batch_;
  Threads threads_;
};

}  // namespace rowsight::embedded

#include "model/embedded/runner.h"

#include <fmt/format.h>

#include <stdexcept>

#include "model/embedded/weights.h"

namespace rowsight::embedded {

Runner::Runner(llama_model& model, llama_context_params params, int threads) : threads_(threads) {
  params.n_threads = threads;
  params.n_threads_batch = threads;
  params.n_ubatch = params.n_batch;
  params.n_outputs_max_per_seq = 0;
  params.kv_unified = true;
  params.no_perf = true;
  // Left to itself, llama.cpp gives flash attention up on finding that oneDNN computes it.
  if (!llama_supports_gpu_offload()) params.flash_attn_type = LLAMA_FLASH_ATTN_TYPE_ENABLED;
  take_llama_error();
  context_.reset(llama_init_from_model(&model, params));
  if (!context_)
    throw Error(fmt::format(
        "Cannot start the model ({}); free some memory or name a smaller model with --model.",
        take_llama_error()));
  batch_.reset(llama_batch_ext_init(context()));
}

void Runner::start_batch() { llama_batch_ext_clear(batch_.get()); }

int Runner::add(Token token, std::size_t position, llama_seq_id sequence, bool output) {
  const int index = llama_batch_ext_add_token(batch_.get(), sequence, token);
  const auto pos = static_cast<llama_pos>(position);
  if (index < 0 || !llama_batch_ext_set_pos(batch_.get(), index, &pos))
    throw std::logic_error("a token does not fit its batch");
  llama_batch_ext_set_output_logits(batch_.get(), index, output);
  return index;
}

void Runner::share(int index, llama_seq_id sequence) {
  llama_batch_ext_add_seq(batch_.get(), index, sequence);
}

void Runner::compute(const Control& control) {
  control.throw_if_cancelled();
  llama_set_abort_callback(
      context(), [](void* data) { return static_cast<const Control*>(data)->cancelled(); },
      const_cast<Control*>(&control));
  const auto before = Usage::now();
  llama_set_n_threads(context(), threads_.count(before), threads_.count(before));
  take_llama_error();
  const int status = llama_process(context(), LLAMA_PROCESS_TYPE_DECODE, batch_.get());
  llama_synchronize(context());
  threads_.observe(before, Usage::now());
  llama_set_abort_callback(context(), nullptr, nullptr);
  if (status == 0) return;
  control.throw_if_cancelled();
  throw Error(fmt::format(
      "The model failed (status {}: {}); free some memory or name another model with --model.",
      status, take_llama_error()));
}

}  // namespace rowsight::embedded

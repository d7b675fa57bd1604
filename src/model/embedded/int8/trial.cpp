#include "model/embedded/int8/trial.h"

#include <ggml-backend.h>
#include <ggml-cpp.h>

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>

#include "model/embedded/int8/product.h"

namespace rowsight::embedded {
namespace {

constexpr int large_batch = 256;
/// Less would not repay a second copy of the weights.
constexpr double least_gain = 1.3;

/// One thread's processor time, which other programs hardly disturb.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double best_seconds(const std::function<void()>& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < 4; ++repeat) {
    const double start = thread_seconds();
    work();
    best = std::min(best, thread_seconds() - start);
  }
  return best;
}

ggml_backend_ptr one_cpu_thread() {
  auto* device = ggml_backend_dev_by_type(GGML_BACKEND_DEVICE_TYPE_CPU);
  ggml_backend_ptr cpu(ggml_backend_dev_init(device, nullptr));
  reinterpret_cast<ggml_backend_set_n_threads_t>(ggml_backend_reg_get_proc_address(
      ggml_backend_dev_backend_reg(device), "ggml_backend_set_n_threads"))(cpu.get(), 1);
  return cpu;
}

double gain(ggml_tensor& weights, std::string_view converted, int rows) {
  constexpr std::size_t bookkeeping_bytes = 1 << 20;
  const auto values = static_cast<std::size_t>(rows * (weights.ne[0] + weights.ne[1]));
  const ggml_context_ptr tensors(
      ggml_init({.mem_size = values * sizeof(float) + bookkeeping_bytes}));
  auto* input = ggml_new_tensor_2d(tensors.get(), GGML_TYPE_F32, weights.ne[0], rows);
  std::generate_n(static_cast<float*>(input->data), ggml_nelements(input),
                  [i = 0]() mutable { return static_cast<float>(++i % 37 - 18); });
  auto* output = ggml_mul_mat(tensors.get(), &weights, input);
  auto* graph = ggml_new_graph(tensors.get());
  ggml_build_forward_expand(graph, output);
  const auto cpu = one_cpu_thread();

  Int8Product product;
  return best_seconds([&] { ggml_backend_graph_compute(cpu.get(), graph); }) / best_seconds([&] {
           product.set_input(*input, 1);
           product.multiply(converted, *output);
         });
}

}  // namespace

int measure_least_rows(ggml_tensor& weights) {
  const auto converted = convert_matrix(weights, 1);
  if (gain(weights, converted, large_batch) < least_gain) return 0;
  // The gain does not fall steadily with the size, so one near tie must not end the search.
  int least_rows = large_batch;
  double gains_since = 1;
  for (int rows = large_batch / 2; rows >= 1; rows /= 2) {
    gains_since *= gain(weights, converted, rows);
    if (gains_since <= 1) continue;
    least_rows = rows;
    gains_since = 1;
  }
  return least_rows;
}

}  // namespace rowsight::embedded

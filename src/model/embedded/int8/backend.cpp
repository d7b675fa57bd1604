#include "model/embedded/int8/backend.h"

#include <ggml-backend-impl.h>

#include <mutex>
#include <unordered_map>

#include "model/embedded/int8/attention.h"
#include "model/embedded/int8/product.h"

namespace rowsight::embedded {
namespace {

constexpr const char* name = "oneDNN";

struct Matrix {
  std::string_view converted;
  std::int64_t least_rows = 0;
};

std::mutex matrices_mutex;
/// Never destroyed, since a model may outlive this file's variables.
auto& matrices = *new std::unordered_map<const ggml_tensor*, Matrix>;

Matrix find_matrix(const ggml_tensor* weights) {
  const std::scoped_lock lock(matrices_mutex);
  const auto found = matrices.find(weights);
  return found == matrices.end() ? Matrix{} : found->second;
}

bool supports(ggml_backend_dev_t /*device*/, const ggml_tensor* node) {
  if (node->op != GGML_OP_MUL_MAT) return can_attend(*node);
  const auto* input = node->src[1];
  const auto matrix = find_matrix(node->src[0]);
  return !matrix.converted.empty() && input->type == GGML_TYPE_F32 && ggml_is_contiguous(input) &&
         ggml_nrows(input) >= matrix.least_rows;
}

/// One llama.cpp context's share of the back end.
struct Worker {
  Int8Product product;
  int threads = 1;
  ggml_backend backend{};

  static Worker& of(ggml_backend_t backend) { return *static_cast<Worker*>(backend->context); }
};

ggml_status compute(ggml_backend_t backend, ggml_cgraph* graph) try {
  auto& worker = Worker::of(backend);
  const ggml_tensor* input = nullptr;
  for (int i = 0; i < ggml_graph_n_nodes(graph); ++i) {
    auto* node = ggml_graph_node(graph, i);
    if ((node->flags & GGML_TENSOR_FLAG_COMPUTE) == 0) continue;
    if (node->op == GGML_OP_FLASH_ATTN_EXT) attend(*node, worker.threads);
    // Whatever else comes here is a view, which needs no work.
    if (node->op != GGML_OP_MUL_MAT) continue;
    if (input != node->src[1]) worker.product.set_input(*node->src[1], worker.threads);
    input = node->src[1];
    worker.product.multiply(find_matrix(node->src[0]).converted, *node);
  }
  return GGML_STATUS_SUCCESS;
} catch (const std::exception&) {
  return GGML_STATUS_FAILED;
}

ggml_backend_t start_worker(ggml_backend_dev_t device, const char* /*options*/) {
  static ggml_guid guid = {'r', 'o', 'w', 's', 'i', 'g', 'h', 't', '-', 'i', 'n', 't', '8'};
  auto* worker = new Worker;  // ggml owns it, and calls `free`.
  worker->backend = {.guid = &guid, .device = device, .context = worker};
  worker->backend.iface = {.get_name = [](ggml_backend_t) { return name; },
                           .free = [](ggml_backend_t backend) { delete &Worker::of(backend); },
                           .graph_compute = compute};
  return &worker->backend;
}

void set_threads(ggml_backend_t backend, int threads) { Worker::of(backend).threads = threads; }

ggml_backend_device_i device_interface() {
  return {
      .get_name = [](ggml_backend_dev_t) { return name; },
      .get_description = [](ggml_backend_dev_t) { return name; },
      .get_memory = [](ggml_backend_dev_t, size_t* free, size_t* total) { *free = *total = 0; },
      .get_type = [](ggml_backend_dev_t) { return GGML_BACKEND_DEVICE_TYPE_ACCEL; },
      .get_props =
          [](ggml_backend_dev_t, ggml_backend_dev_props* properties) {
            *properties = {
                .name = name, .description = name, .type = GGML_BACKEND_DEVICE_TYPE_ACCEL};
          },
      .init_backend = start_worker,
      .get_buffer_type = [](ggml_backend_dev_t) { return ggml_backend_cpu_buffer_type(); },
      .supports_op = supports,
      .supports_buft =
          [](ggml_backend_dev_t, ggml_backend_buffer_type_t type) {
            return ggml_backend_buft_is_host(type);
          },
  };
}

}  // namespace

void register_int8_backend() {
  static ggml_backend_device device{.iface = device_interface()};
  static ggml_backend_reg registry{.api_version = GGML_BACKEND_API_VERSION};
  registry.iface = {.get_name = [](ggml_backend_reg_t) { return name; },
                    .get_device_count = [](ggml_backend_reg_t) { return size_t{1}; },
                    .get_device = [](ggml_backend_reg_t, size_t) { return &device; },
                    .get_proc_address =
                        [](ggml_backend_reg_t, const char* function) {
                          const bool wanted =
                              std::string_view(function) == "ggml_backend_set_n_threads";
                          return wanted ? reinterpret_cast<void*>(set_threads) : nullptr;
                        }};
  device.reg = &registry;
  ggml_backend_register(&registry);
}

Int8Registration::Int8Registration(ConvertedMatrices converted, std::int64_t least_rows)
    : matrices_(std::move(converted)) {
  const std::scoped_lock lock(matrices_mutex);
  for (const auto& [weights, file] : matrices_) matrices[weights] = {file.bytes, least_rows};
}

Int8Registration::~Int8Registration() {
  const std::scoped_lock lock(matrices_mutex);
  for (const auto& entry : matrices_) matrices.erase(entry.first);
}

}  // namespace rowsight::embedded

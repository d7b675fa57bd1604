#include "model/embedded/int8/acceleration.h"

#include <fmt/format.h>
#include <ggml-backend.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "model/embedded/int8/product.h"
#include "model/embedded/int8/trial.h"
#include "model/embedded/machine.h"
#include "util/files.h"

// Exported by libllama, but declared only in its private src/llama-model.h.
const std::vector<std::pair<std::string, ggml_tensor*>>& llama_internal_get_tensor_map(
    const llama_model* model);

namespace rowsight::embedded {
namespace {

constexpr const char* default_setting = "auto";
constexpr std::uintmax_t cache_bytes = 16'000'000'000;
/// The rotation needs rows of some length, and smaller products take no time anyway.
constexpr std::int64_t least_side = 128;

/// The layers' matrices. The output matrix keeps its precision, as its errors reach the logits.
std::vector<ggml_tensor*> layer_matrices(const llama_model& model) {
  std::vector<ggml_tensor*> matrices;
  for (const auto& [name, tensor] : llama_internal_get_tensor_map(&model))
    if (name.starts_with("blk.") && ggml_n_dims(tensor) == 2 && tensor->ne[0] % 32 == 0 &&
        std::min(tensor->ne[0], tensor->ne[1]) >= least_side && tensor->buffer != nullptr &&
        ggml_backend_buffer_is_host(tensor->buffer) &&
        ggml_get_type_traits(tensor->type)->to_float != nullptr && !int8_layout(*tensor).empty())
      matrices.push_back(tensor);
  return matrices;
}

/// Lets the system have the original's pages back; they return from the file if they are needed.
void release_pages(const ggml_tensor& weights) {
  if (std::string_view(ggml_backend_buffer_name(weights.buffer)) != "CPU_Mapped") return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* start = weights.data;
  auto size = ggml_nbytes(&weights);
  if (std::align(page, page, start, size) != nullptr)
    madvise(start, size / page * page, MADV_DONTNEED);
}

/// One model's part of the cache: the keys that begin with its identity.
class Conversions {
 public:
  Conversions(std::string identity, const std::filesystem::path& dir)
      : identity_(std::move(identity)), files_(dir, cache_bytes) {}

  int least_rows(ggml_tensor& weights) {
    const auto name = key(weights, "least rows");
    if (const auto remembered = files_.read(name)) return std::stoi(std::string(remembered->bytes));
    const int rows = measure_least_rows(weights);
    if (files_.make_room(0, started_)) files_.write(name, std::to_string(rows));
    return rows;
  }

  /// All of them, or none if they cannot be stored.
  ConvertedMatrices load(const std::vector<ggml_tensor*>& matrices, int threads,
                         const Control& control) {
    std::uintmax_t missing = 0;
    for (const auto* weights : matrices) {
      release_pages(*weights);
      if (!files_.touch(key(*weights, "weights")))
        missing += static_cast<std::uintmax_t>(ggml_nelements(weights));
    }
    if (missing > 0 && !files_.make_room(missing, started_)) return {};
    ConvertedMatrices loaded;
    for (const auto* weights : matrices) {
      control.throw_if_cancelled();
      const auto name = key(*weights, "weights");
      auto file = files_.read(name);
      if (!file && files_.write(name, convert_matrix(*weights, threads))) file = files_.read(name);
      if (!file) return {};
      loaded.emplace(weights, std::move(*file));
      if (missing == 0) continue;
      release_pages(*weights);
      control.report({.task = "Preparing the model for this CPU (once)",
                      .done = std::ssize(loaded),
                      .total = std::ssize(matrices)});
    }
    return loaded;
  }

 private:
  [[nodiscard]] std::string key(const ggml_tensor& weights, std::string_view kind) const {
    return identity_ + sha256(fmt::format("{} {} {}", kind, weights.name, int8_layout(weights)));
  }

  std::string identity_;
  FileCache files_;
  FileCache::Time started_ = FileCache::Time::clock::now();
};

}  // namespace

std::string int8_setting() {
  auto setting = environment("ROWSIGHT_INT8");
  if (setting.empty()) return default_setting;
  if (setting == "off" || setting == "auto" || setting == "always") return setting;
  throw UsageError(fmt::format("ROWSIGHT_INT8 is '{}'; set it to off, auto or always.", setting));
}

std::unique_ptr<Int8Registration> accelerate(const llama_model& model, const std::string& identity,
                                             const std::filesystem::path& dir, int threads,
                                             const Control& control) {
  const auto setting = int8_setting();
  if (setting == "off" || dir.empty() || llama_supports_gpu_offload()) return nullptr;
  const auto matrices = layer_matrices(model);
  if (matrices.empty()) return nullptr;
  Conversions conversions(identity, dir);
  int least_rows = 1;
  if (setting == "auto") {
    if (llama_model_n_params(&model) > usable_memory() / 2) return nullptr;
    least_rows = conversions.least_rows(**std::ranges::max_element(matrices, {}, ggml_nelements));
    if (least_rows == 0) return nullptr;
    // With many threads a few tokens wait on memory alone, and the original weights are smaller.
    if (threads > 2) least_rows = std::max(least_rows, 4);
  }
  auto converted = conversions.load(matrices, threads, control);
  if (converted.empty()) return nullptr;
  return std::make_unique<Int8Registration>(std::move(converted), least_rows);
}

void erase_conversions(const std::string& identity, const std::filesystem::path& dir) {
  FileCache(dir, cache_bytes).erase(identity);
}

}  // namespace rowsight::embedded

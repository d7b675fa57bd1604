#include "model/embedded/weights.h"

#include <fmt/format.h>
#include <log.h>

#include <array>
#include <fstream>
#include <mutex>
#include <utility>

#include "model/embedded/int8/backend.h"
#include "rowsight/error.h"
#include "util/files.h"
#include "util/installation.h"
#include "util/text.h"

namespace rowsight::embedded {
namespace fs = std::filesystem;
namespace {

thread_local std::string first_error;

void remember_error(ggml_log_level level, const char* text, void* /*unused*/) {
  if (level == GGML_LOG_LEVEL_ERROR && first_error.empty()) first_error = trim(text);
}

std::string first_bytes(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream || !fs::is_regular_file(file))
    throw Error(fmt::format("Cannot read the model file '{}'; check its path and permissions.",
                            file.string()));
  std::string bytes(4096, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::string metadata(const llama_model& model, const std::string& key) {
  std::array<char, 128> value{};
  llama_model_meta_val_str(&model, key.c_str(), value.data(), value.size());
  return value.data();
}

}  // namespace

void start_llama() {
  static std::once_flag started;
  std::call_once(started, [] {
    llama_log_set(remember_error, nullptr);
    common_log_set_verbosity_thold(-1);
    // A build for this CPU has its kernels linked in; a wheel carries a set for each kind of CPU.
    if (ggml_backend_reg_count() == 0)
      ggml_backend_load_all_from_path((tools_dir() / "lib").c_str());
    llama_backend_init();
    register_int8_backend();
  });
}

std::string file_identity(const fs::path& file) {
  const auto header = first_bytes(file);
  return sha256(fmt::format("{} {} {}", fs::file_size(file),
                            fs::last_write_time(file).time_since_epoch().count(), header));
}

llama_model_ptr load_weights(const fs::path& file) {
  if (!first_bytes(file).starts_with("GGUF"))
    throw Error(fmt::format("'{}' is not a GGUF model file; name another model with --model.",
                            file.string()));
  start_llama();
  auto params = llama_model_default_params();
  params.use_extra_bufts = false;  // Repacked weights read batches more slowly, and load slowly.
  params.progress_callback = [](float, void*) { return true; };
  take_llama_error();
  llama_model_ptr model(llama_model_load_from_file(file.c_str(), params));
  if (!model)
    throw Error(fmt::format(
        "The model file '{}' is damaged or of an unsupported kind ({}); download it again or "
        "name another model with --model.",
        file.string(), take_llama_error()));
  return model;
}

bool is_embedding_model(const llama_model& model) {
  const auto architecture = metadata(model, "general.architecture");
  const auto pooling = metadata(model, architecture + ".pooling_type");
  return (!pooling.empty() && pooling != "0") ||
         metadata(model, architecture + ".attention.causal") == "false";
}

std::string take_llama_error() {
  const auto line = split(std::exchange(first_error, ""), "\n").front();
  const auto after_function = line.find(": ");
  return abbreviate(after_function == std::string::npos ? line : line.substr(after_function + 2),
                    160);
}

}  // namespace rowsight::embedded

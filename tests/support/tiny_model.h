#pragma once

#include <fmt/format.h>
#include <ggml-cpp.h>

#include <cmath>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

namespace rowsight {

/// Writes a random-weight GGUF chat model. Its tokens are bytes, but for " Y" and the markup, and
/// it only likes to say the letters a to p. `architecture` is llama (plain attention), gemma3
/// (a sliding window of 16), lfm2 (hybrid) or mamba (recurrent).
class TinyModel {
 public:
  static constexpr int context_tokens = 2048;
  static constexpr const char* chat_ml =
      "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
      "{% if add_generation_prompt %}<|im_start|>assistant\n"
      "{% if not enable_thinking %}<think></think>{% endif %}{% endif %}";

  explicit TinyModel(std::string architecture, std::int64_t width = 64,
                     ggml_type matrix_type = GGML_TYPE_F32)
      : architecture_(std::move(architecture)), width_(width), matrix_type_(matrix_type) {
    describe();
    add_vocabulary();
    add_ends();
    for (int layer = 0; layer < layers; ++layer) add_layer(fmt::format("blk.{}.", layer), layer);
  }

  /// Makes it an embedding model.
  TinyModel& with_mean_pooling() {
    set("pooling_type", 1);
    return *this;
  }

  std::filesystem::path write(const std::filesystem::path& file,
                              const char* chat_template = chat_ml) {
    gguf_set_val_str(file_.get(), "tokenizer.chat_template", chat_template);
    gguf_write_to_file(file_.get(), file.c_str(), false);
    return file;
  }

 private:
  static constexpr int layers = 2;
  static constexpr int heads = 2;
  static constexpr int first_byte = 7;

  void set(const std::string& key, std::int64_t value) {
    gguf_set_val_u32(file_.get(), (architecture_ + "." + key).c_str(),
                     static_cast<std::uint32_t>(value));
  }

  void set_each_layer(const std::string& key, std::vector<std::uint32_t> values) {
    gguf_set_arr_data(file_.get(), (architecture_ + "." + key).c_str(), GGUF_TYPE_UINT32,
                      values.data(), values.size());
  }

  void describe() {
    gguf_set_val_str(file_.get(), "general.architecture", architecture_.c_str());
    gguf_set_val_f32(file_.get(), (architecture_ + ".attention.layer_norm_rms_epsilon").c_str(),
                     1e-5F);
    set("context_length", context_tokens);
    set("block_count", layers);
    set("embedding_length", width_);
    set("feed_forward_length", width_);
    set("attention.head_count", architecture_ == "mamba" ? 0 : heads);
    if (architecture_ == "gemma3") {
      set("attention.sliding_window", 16);
      set("attention.sliding_window_pattern", 2);
    } else if (architecture_ == "lfm2") {
      set("shortconv.l_cache", 3);
      set_each_layer("attention.head_count_kv", {0, heads});
    } else if (architecture_ == "mamba") {
      set("ssm.conv_kernel", 4);
      set("ssm.inner_size", 2 * width_);
      set("ssm.state_size", 16);
      set("ssm.time_step_rank", 4);
    }
  }

  void add_vocabulary() {
    enum Kind : std::uint8_t { normal = 1, unknown = 2, control = 3, added = 4, byte = 6 };
    words_ = {"<unk>", "<s>", "<|im_end|>", "<|im_start|>", "<think>", "</think>", "▁Y"};
    std::vector<std::int32_t> kinds{unknown, control, control, control, added, added, normal};
    for (int value = 0; value < 256; ++value) words_.push_back(fmt::format("<0x{:02X}>", value));
    kinds.resize(words_.size(), byte);
    words_.emplace_back("▁");
    kinds.push_back(normal);
    std::vector<const char*> spellings;
    spellings.reserve(words_.size());
    for (const auto& word : words_) spellings.push_back(word.c_str());
    gguf_set_val_str(file_.get(), "tokenizer.ggml.model", "llama");
    gguf_set_val_bool(file_.get(), "tokenizer.ggml.add_space_prefix", false);
    gguf_set_arr_str(file_.get(), "tokenizer.ggml.tokens", spellings.data(), spellings.size());
    gguf_set_arr_data(file_.get(), "tokenizer.ggml.token_type", GGUF_TYPE_INT32, kinds.data(),
                      kinds.size());
  }

  void add(const std::string& name, std::int64_t columns, const std::vector<float>& values,
           ggml_type type = GGML_TYPE_F32) {
    const auto rows = std::ssize(values) / columns;
    auto* tensor = ggml_new_tensor_2d(tensors_.get(), type, columns, rows);
    ggml_quantize_chunk(type, values.data(), tensor->data, 0, rows, columns, nullptr);
    gguf_add_tensor(file_.get(), ggml_set_name(tensor, name.c_str()));
  }

  std::vector<float> noise(std::int64_t columns, std::int64_t rows, float gain = 1) {
    std::normal_distribution<float> normal(0, gain / std::sqrt(static_cast<float>(columns)));
    std::vector<float> values(static_cast<std::size_t>(columns * rows));
    for (auto& value : values) value = normal(random_);
    return values;
  }

  void add_matrix(const std::string& name, std::int64_t columns, std::int64_t rows) {
    add(name + ".weight", columns, noise(columns, rows), matrix_type_);
  }

  void add_constant(const std::string& name, std::int64_t columns, float value = 1,
                    std::int64_t rows = 1) {
    add(name, columns, std::vector(static_cast<std::size_t>(columns * rows), value));
  }

  void add_ends() {
    add("token_embd.weight", width_, noise(width_, std::ssize(words_)));
    add_constant(architecture_ == "lfm2" ? "token_embd_norm.weight" : "output_norm.weight", width_);
    auto output = noise(width_, std::ssize(words_), 0.1F);
    std::ranges::copy(noise(width_, 16, 3), output.begin() + (first_byte + 'a') * width_);
    add("output.weight", width_, output);
  }

  void add_layer(const std::string& layer, int number) {
    add_constant(layer + "attn_norm.weight", width_);
    if (architecture_ == "mamba") return add_state_space(layer);
    add_constant(layer + "ffn_norm.weight", width_);
    for (const char* name : {"ffn_gate", "ffn_up", "ffn_down"})
      add_matrix(layer + name, width_, width_);
    if (architecture_ == "lfm2" && number == 0) return add_convolution(layer);
    for (const char* name : {"attn_q", "attn_k", "attn_v", "attn_output"})
      add_matrix(layer + name, width_, width_);
    if (architecture_ == "llama") return;
    add_constant(layer + "attn_q_norm.weight", width_ / heads);
    add_constant(layer + "attn_k_norm.weight", width_ / heads);
    if (architecture_ != "gemma3") return;
    add_constant(layer + "post_attention_norm.weight", width_);
    add_constant(layer + "post_ffw_norm.weight", width_);
  }

  void add_convolution(const std::string& layer) {
    add_matrix(layer + "shortconv.conv", 3, width_);
    add_matrix(layer + "shortconv.in_proj", width_, 3 * width_);
    add_matrix(layer + "shortconv.out_proj", width_, width_);
  }

  void add_state_space(const std::string& layer) {
    const auto inner = 2 * width_;
    add_matrix(layer + "ssm_in", width_, 2 * inner);
    add_matrix(layer + "ssm_conv1d", 4, inner);
    add_matrix(layer + "ssm_x", inner, 4 + 2 * 16);
    add_matrix(layer + "ssm_dt", 4, inner);
    add_matrix(layer + "ssm_out", inner, width_);
    add_constant(layer + "ssm_conv1d.bias", inner, 0);
    add_constant(layer + "ssm_dt.bias", inner, 0);
    add_constant(layer + "ssm_a", 16, -0.02F, inner);
    add_constant(layer + "ssm_d", inner);
  }

  std::string architecture_;
  std::int64_t width_;
  ggml_type matrix_type_;
  std::vector<std::string> words_;
  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed)
  gguf_context_ptr file_{gguf_init_empty()};
  ggml_context_ptr tensors_{ggml_init({.mem_size = 32 << 20})};
};

}  // namespace rowsight

#include <fmt/format.h>

#include <mutex>
#include <optional>

#include "model/embedded.h"
#include "model/embedded/embedder.h"
#include "model/embedded/int8/acceleration.h"
#include "model/embedded/language_model.h"
#include "model/embedded/machine.h"
#include "model/embedded/settings.h"
#include "model/embedded/weights.h"

namespace rowsight::embedded {
namespace {

/// Longer prompts would take many gigabytes and, on a CPU, many minutes each.
constexpr int longest_context = 16384;
constexpr std::size_t parked_bytes = 400'000'000;
constexpr double default_state_gigabytes = 10;

class EmbeddedModel : public Model {
 public:
  explicit EmbeddedModel(EmbeddedOptions options) : options_(std::move(options)) {}

  std::string name() override {
    return options_.name.empty() ? options_.file.stem().string() : options_.name;
  }

  std::string identity() override {
    return fmt::format("gguf:{}{}{}", file_identity(options_.file).substr(0, 32),
                       options_.thinking ? ":thinking" : "",
                       int8_setting() == "off" ? "" : ":int8");
  }

  int context_tokens() override {
    const int trained = llama_model_n_ctx_train(loaded().weights.get());
    return trained > 0 ? std::min(trained, longest_context) : longest_context;
  }

  int count_tokens(const std::string& text) override {
    return static_cast<int>(loaded().vocabulary.plain(text).size());
  }

  bool scores_any_text() override { return true; }

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override {
    if (requests.empty()) return {};
    const auto turn = wait_for_turn(control);
    return embedded::generate(language_model(control), requests, control);
  }

  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override {
    if (requests.empty()) return {};
    const auto turn = wait_for_turn(control);
    return embedded::score(language_model(control), requests, control);
  }

  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override {
    if (texts.empty()) return {};
    const auto turn = wait_for_turn(control);
    return embedder().embed(texts, control);
  }

 private:
  struct Loaded {
    explicit Loaded(const std::filesystem::path& file)
        : identity(file_identity(file)), weights(load_weights(file)), vocabulary(*weights) {}
    std::string identity;
    llama_model_ptr weights;
    Vocabulary vocabulary;
  };

  std::unique_lock<std::timed_mutex> wait_for_turn(const Control& control) {
    std::unique_lock lock(work_mutex_, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50))) control.throw_if_cancelled();
    return lock;
  }

  Loaded& loaded() {
    const std::scoped_lock lock(load_mutex_);
    if (!loaded_) loaded_.emplace(options_.file);
    return *loaded_;
  }

  LanguageModel& language_model(const Control& control) {
    if (language_model_) return *language_model_;
    auto& [identity, weights, vocabulary] = loaded();
    if (is_embedding_model(*weights) || llama_model_has_encoder(weights.get()))
      throw Error(fmt::format("'{}' is not a chat model; name one with --model.", name()));
    const double cap = number_setting("ROWSIGHT_STATE_CACHE_GB", default_state_gigabytes) * 1e9;
    const int threads = thread_count(options_.threads);
    acceleration_ = accelerate(*weights, identity, options_.converted_dir, threads, control);
    StateStore store(fmt::format("{} {} {}", identity, llama_version(), acceleration_ != nullptr),
                     FileCache(options_.state_dir, static_cast<std::uintmax_t>(cap)), parked_bytes);
    return language_model_.emplace(
        LanguageModel{.vocabulary = vocabulary,
                      .chat = ChatTemplate(*weights),
                      .scheduler = Scheduler(*weights, threads, std::move(store)),
                      .context_tokens = static_cast<std::size_t>(context_tokens()),
                      .thinking = options_.thinking});
  }

  Embedder& embedder() {
    if (embedder_) return *embedder_;
    auto& model = loaded();
    if (!is_embedding_model(*model.weights))
      throw Error(fmt::format("'{}' is not an embedding model; name one that is.", name()));
    return embedder_.emplace(*model.weights, model.vocabulary, thread_count(options_.threads));
  }

  const EmbeddedOptions options_;
  std::mutex load_mutex_;
  std::optional<Loaded> loaded_;  // Set once, under load_mutex_.
  std::timed_mutex work_mutex_;
  std::unique_ptr<Int8Registration> acceleration_;  // Guarded by work_mutex_.
  std::optional<LanguageModel> language_model_;     // Guarded by work_mutex_.
  std::optional<Embedder> embedder_;                // Guarded by work_mutex_.
};

}  // namespace
}  // namespace rowsight::embedded

namespace rowsight {

std::shared_ptr<Model> open_embedded(EmbeddedOptions options) {
  return std::make_shared<embedded::EmbeddedModel>(std::move(options));
}

void remove_converted(const std::filesystem::path& file,
                      const std::filesystem::path& converted_dir) {
  embedded::erase_conversions(embedded::file_identity(file), converted_dir);
}

}  // namespace rowsight

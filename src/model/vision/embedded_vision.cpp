#include <mtmd-helper.h>
#include <mtmd.h>

#include <deque>
#include <mutex>
#include <optional>

#include "model/embedded/machine.h"
#include "model/embedded/reply.h"
#include "model/embedded/runner.h"
#include "model/embedded/weights.h"
#include "model/hub/store.h"
#include "model/vision.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::embedded {
namespace {

/// Without a limit, some models enlarge every picture to a dozen tiles, each seconds of a CPU.
constexpr int most_picture_tokens = 320;
/// Some models must be given a picture's tokens in one batch.
constexpr int batch_size = 2 * most_picture_tokens;

mtmd::context_ptr load_projector(const std::filesystem::path& file, const llama_model& weights,
                                 int threads) {
  mtmd_helper_log_set([](ggml_log_level, const char*, void*) {}, nullptr);
  auto params = mtmd_context_params_default();
  params.n_threads = threads;
  params.print_timings = false;
  params.warmup = false;
  params.image_max_tokens = most_picture_tokens;
  mtmd::context_ptr projector(mtmd_init_from_file(file.c_str(), &weights, params));
  if (projector && mtmd_support_vision(projector.get())) return projector;
  throw Error("The projector '" + file.string() +
              "' is damaged or belongs to another model; download it again.");
}

class EmbeddedVision : public VisionModel {
 public:
  EmbeddedVision(ModelFile model, int threads)
      : model_(std::move(model)), threads_(thread_count(threads)) {}

  std::string name() override {
    return model_.name.empty() ? model_.file.stem().string() : model_.name;
  }

  std::string identity() override {
    return "gguf:" + sha256(file_identity(model_.file) + file_identity(model_.projector));
  }

  int context_tokens() override {
    const std::scoped_lock lock(mutex_);
    return llama_model_n_ctx_train(loaded().weights.get());
  }

  Generation look(std::string_view picture, const GenerateRequest& request,
                  Control& control) override {
    const std::scoped_lock lock(mutex_);
    auto& model = loaded();
    const auto& layout = model.chat.layout(request.prompt.messages, false);
    const auto chunks = tokenise(picture, request.prompt, layout);
    const auto prompt_tokens = mtmd_helper_get_n_tokens(chunks.get());

    auto params = llama_context_default_params();
    params.n_batch = batch_size;
    params.n_ctx = static_cast<std::uint32_t>(prompt_tokens + request.max_tokens + batch_size);
    Runner runner(*model.weights, params, threads_);
    auto position = read(*chunks, runner, control);

    const auto choices =
        static_cast<std::size_t>(llama_vocab_n_tokens(llama_model_get_vocab(model.weights.get())));
    Reply reply(request, {}, request.max_tokens, layout.thinking, model.vocabulary);
    while (true) {
      reply.advance(Logits({llama_get_logits_ith(runner.context(), -1), choices}));
      if (reply.finished()) break;
      runner.start_batch();
      runner.add(reply.tokens().back(), position++, 0, true);
      runner.compute(control);
    }
    auto result = reply.result();
    result.tokens.prompt = static_cast<std::int64_t>(prompt_tokens);
    return result;
  }

 private:
  struct Loaded {
    Loaded(const ModelFile& model, int threads)
        : weights(load_weights(model.file)),
          vocabulary(*weights),
          chat(*weights),
          projector(load_projector(model.projector, *weights, threads)) {}
    llama_model_ptr weights;
    Vocabulary vocabulary;
    ChatTemplate chat;
    mtmd::context_ptr projector;
  };

  Loaded& loaded() { return loaded_ ? *loaded_ : loaded_.emplace(model_, threads_); }

  /// Only the template's own text may hold markup.
  mtmd::input_chunks_ptr tokenise(std::string_view picture, const Prompt& prompt,
                                  const ChatLayout& layout) {
    const auto& [weights, vocabulary, chat, projector] = loaded();
    const mtmd::bitmap_ptr bitmap(
        mtmd_helper_bitmap_init_from_buf(projector.get(),
                                         reinterpret_cast<const unsigned char*>(picture.data()),
                                         picture.size(), false, mtmd_helper_init_opt_default())
            .bitmap);
    std::deque<mtmd_input_text> texts;
    std::deque<mtmd_input_part> parts;
    std::vector<const mtmd_input_part*> order;
    const auto add = [&](std::string_view text, bool markup) {
      if (text.empty()) return;
      texts.push_back({text.data(), text.size(), false, markup});
      order.push_back(&parts.emplace_back(mtmd_input_part{.text = &texts.back()}));
    };
    for (const auto& gap : layout.gaps) {
      add(gap.before, true);
      if (gap.message + 1 == prompt.messages.size())
        order.push_back(&parts.emplace_back(mtmd_input_part{.bitmap = bitmap.get()}));
      add(trim(prompt.messages[gap.message].text), false);
    }
    add(layout.ending, true);
    add(prompt.reply_start, false);

    const bool has_opening =
        common_length(vocabulary.opening(), vocabulary.with_markup(layout.gaps.at(0).before)) > 0;
    mtmd::input_chunks_ptr chunks(mtmd_input_chunks_init());
    if (!bitmap || mtmd_tokenize_from_parts(projector.get(), chunks.get(), order.data(),
                                            order.size(), !has_opening) != 0)
      throw Error("'" + name() + "' could not take the picture; name another vision model.");
    return chunks;
  }

  /// Gives the position after the last chunk, whose last prediction is then in the context.
  std::size_t read(const mtmd_input_chunks& chunks, Runner& runner, const Control& control) {
    const auto count = mtmd_input_chunks_size(&chunks);
    llama_pos position = 0;
    for (std::size_t i = 0; i < count; ++i) {
      control.throw_if_cancelled();
      if (mtmd_helper_eval_chunk_single(loaded().projector.get(), runner.context(),
                                        mtmd_input_chunks_get(&chunks, i), position, 0, batch_size,
                                        i + 1 == count, &position) != 0)
        throw Error("'" + name() + "' failed to read the picture; free some memory.");
      control.report({"Looking at the picture", static_cast<std::int64_t>(i + 1),
                      static_cast<std::int64_t>(count)});
    }
    return static_cast<std::size_t>(position);
  }

  const ModelFile model_;
  const int threads_;
  std::mutex mutex_;
  std::optional<Loaded> loaded_;  // Guarded by mutex_.
};

}  // namespace
}  // namespace rowsight::embedded

namespace rowsight {

std::shared_ptr<VisionModel> open_embedded_vision(const ModelFile& model, int threads) {
  return std::make_shared<embedded::EmbeddedVision>(model, threads);
}

}  // namespace rowsight

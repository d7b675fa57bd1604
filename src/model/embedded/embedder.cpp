#include "model/embedded/embedder.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace rowsight::embedded {
namespace {

constexpr int longest_window = 2048;
constexpr std::size_t batch_pieces = 64;
/// Attention spans the whole batch, so a small one is faster.
constexpr std::size_t full_batch = 192;

llama_context_params parameters(std::size_t window) {
  auto params = llama_context_default_params();
  params.embeddings = true;
  params.n_ctx = static_cast<std::uint32_t>(std::max(window, full_batch));
  params.n_batch = params.n_ctx;
  params.n_seq_max = batch_pieces;
  return params;
}

void normalise(std::vector<float>& vector) {
  const double length =
      std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
  if (length > 0)
    for (auto& value : vector) value = static_cast<float>(value / length);
}

}  // namespace

Embedder::Embedder(llama_model& model, const Vocabulary& vocabulary, int threads)
    : vocabulary_(vocabulary),
      window_(static_cast<std::size_t>(std::min(llama_model_n_ctx_train(&model), longest_window))),
      dimensions_(static_cast<std::size_t>(llama_model_n_embd_out(&model))),
      frame_(vocabulary.framed("")),
      opening_(common_length(frame_, vocabulary.framed("a"))),
      runner_(model, parameters(window_), threads) {
  const auto pooling = llama_pooling_type(runner_.context());
  if (pooling == LLAMA_POOLING_TYPE_NONE || pooling == LLAMA_POOLING_TYPE_RANK)
    throw Error("This model gives no vector for a whole text; use a sentence embedding model.");
}

std::vector<Tokens> Embedder::cut(const std::string& text) const {
  auto words = vocabulary_.plain(text);
  if (words.empty() && frame_.empty()) words = vocabulary_.plain(" ");
  const auto room = window_ - frame_.size();
  const auto count = std::max<std::size_t>((words.size() + room - 1) / room, 1);
  std::vector<Tokens> pieces;
  for (std::size_t i = 0; i < count; ++i) {
    auto& piece = pieces.emplace_back(to_tokens(TokenSpan(frame_).first(opening_)));
    append(
        piece,
        TokenSpan(words).first(words.size() * (i + 1) / count).subspan(words.size() * i / count));
    append(piece, TokenSpan(frame_).subspan(opening_));
  }
  return pieces;
}

void Embedder::add_vectors(std::span<const Piece> pieces, const Control& control) {
  if (pieces.empty()) return;
  llama_memory_clear(runner_.memory(), false);
  runner_.start_batch();
  for (llama_seq_id id = 0; const auto& piece : pieces) {
    for (std::size_t position = 0; position < piece.tokens.size(); ++position)
      runner_.add(piece.tokens[position], position, id, true);
    ++id;
  }
  runner_.compute(control);
  for (llama_seq_id id = 0; const auto& piece : pieces) {
    const float* vector = llama_get_embeddings_seq(runner_.context(), id++);
    std::transform(vector, vector + dimensions_, piece.sum->begin(), piece.sum->begin(),
                   std::plus());
  }
}

std::vector<std::vector<float>> Embedder::embed(std::span<const std::string> texts,
                                                const Control& control) {
  std::vector<std::vector<float>> vectors(texts.size(), std::vector<float>(dimensions_));
  std::vector<Piece> batch;
  std::size_t tokens = 0;
  for (std::size_t i = 0; i < texts.size(); ++i)
    for (auto& piece : cut(texts[i])) {
      if (tokens + piece.size() > full_batch || batch.size() == batch_pieces) {
        add_vectors(std::exchange(batch, {}), control);
        tokens = 0;
      }
      tokens += piece.size();
      batch.push_back({std::move(piece), &vectors[i]});
    }
  add_vectors(batch, control);
  for (auto& vector : vectors) normalise(vector);
  return vectors;
}

}  // namespace rowsight::embedded

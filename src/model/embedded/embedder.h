#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/embedded/runner.h"
#include "model/embedded/vocabulary.h"
#include "rowsight/control.h"

namespace rowsight::embedded {

/// Runs an embedding model.
class Embedder {
 public:
  Embedder(llama_model& model, const Vocabulary& vocabulary, int threads);

  /// Vectors of length one. A text longer than the model's window gets the mean of its pieces.
  std::vector<std::vector<float>> embed(std::span<const std::string> texts, const Control& control);

 private:
  struct Piece {
    Tokens tokens;
    std::vector<float>* sum;
  };
  [[nodiscard]] std::vector<Tokens> cut(const std::string& text) const;
  void add_vectors(std::span<const Piece> pieces, const Control& control);

  const Vocabulary& vocabulary_;
  std::size_t window_;
  std::size_t dimensions_;
  Tokens frame_;         ///< What the model wants before and after each text.
  std::size_t opening_;  ///< How much of that comes before.
  Runner runner_;
};

}  // namespace rowsight::embedded

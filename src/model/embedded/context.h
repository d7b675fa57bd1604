#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/embedded/logits.h"
#include "model/embedded/runner.h"
#include "model/embedded/tokens.h"
#include "rowsight/control.h"

namespace rowsight::embedded {

class Context;

/// A series of tokens that the model has read. Copies share the cache cells of their common part.
/// Must end before its `Context`.
class Sequence {
 public:
  /// An empty one. The context must have a free sequence.
  explicit Sequence(Context& context);

  [[nodiscard]] const Context& context() const { return *slot_->context; }
  [[nodiscard]] const Tokens& tokens() const { return slot_->tokens; }
  [[nodiscard]] std::size_t size() const { return slot_->tokens.size(); }
  /// Equal for sequences that hold the very same cells, which can therefore grow together.
  [[nodiscard]] std::uint64_t state() const { return size() == 0 ? 0 : slot_->cells.back(); }

  /// How much of this sequence can serve as the beginning of `wanted`.
  [[nodiscard]] std::size_t reusable_for(TokenSpan wanted) const;
  /// A copy of the first `length` tokens: none, all, or any number if the context can rewind.
  [[nodiscard]] Sequence fork(std::size_t length) const;
  /// Only if the context can rewind, or nothing is cut.
  void truncate(std::size_t length);

  /// The state of tokens `begin` to `end`: the whole sequence, unless the context can rewind.
  [[nodiscard]] std::string save(std::size_t begin, std::size_t end) const;
  [[nodiscard]] std::size_t saved_size(std::size_t begin, std::size_t end) const;
  /// Grows to `wanted`, whose missing tokens `saved` covers. On failure nothing changes.
  bool restore(std::string_view saved, TokenSpan wanted);

 private:
  friend class Context;
  struct Slot {
    Context* context;
    llama_seq_id id;
    bool in_use = false;
    Tokens tokens;
    std::vector<std::uint64_t> cells;  ///< A serial number for each token's cache cell.
  };
  struct Release {
    void operator()(Slot* slot) const;
  };
  [[nodiscard]] Sequence part(std::size_t begin, std::size_t end) const;

  std::unique_ptr<Slot, Release> slot_;
};

/// Tokens to be added to a sequence.
struct Extension {
  Sequence* sequence;
  Tokens tokens;
  std::int64_t* computed;  ///< Raised by the tokens that no other extension paid for.
  /// `on_logits` gets the prediction that follows `tokens[index]`, for each index from this one.
  std::size_t logits_from = std::numeric_limits<std::size_t>::max();
  std::function<void(std::size_t index, const Logits&)> on_logits;
};

struct BatchPlan;

/// llama.cpp's working memory for a language model: one cache of cells, shared by all sequences.
class Context {
 public:
  Context(llama_model& model, std::size_t cells, int threads);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Whether any part of a sequence can be copied or removed. Recurrent and sliding-window layers
  /// forget, so their sequences are only copied whole.
  [[nodiscard]] bool can_rewind() const { return can_rewind_; }
  [[nodiscard]] std::size_t cells() const { return cells_; }
  [[nodiscard]] std::size_t free_cells() const;
  [[nodiscard]] std::size_t free_sequences() const;

  /// Reads all the tokens, in as few batches as possible. Sequences in the same state share the
  /// work for tokens that they begin with alike. After a throw, discard the sequences.
  void extend(std::span<const Extension> extensions, const Control& control);

 private:
  friend class Sequence;
  [[nodiscard]] llama_memory_t memory() const { return runner_.memory(); }
  void compute(const BatchPlan& plan, const Control& control);
  void record(const BatchPlan& plan);
  void deliver_logits(const BatchPlan& plan);

  std::size_t cells_;
  bool recurrent_;
  bool can_rewind_;
  std::size_t vocabulary_size_;
  Runner runner_;
  std::vector<Sequence::Slot> slots_;
  std::uint64_t next_cell_ = 1;
};

}  // namespace rowsight::embedded

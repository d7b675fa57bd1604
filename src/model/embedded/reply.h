#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>

#include "model/embedded/chat_template.h"
#include "model/embedded/logits.h"
#include "model/embedded/vocabulary.h"
#include "model/model.h"

namespace rowsight::embedded {

/// A reply that is being written. The arguments must outlive it.
class Reply {
 public:
  /// `max_tokens` covers thinking too; the request's own limit covers only what follows that.
  Reply(const GenerateRequest& request, Tokens prompt, std::size_t max_tokens,
        const ThinkingTags& tags, const Vocabulary& vocabulary);

  /// Chooses the next token.
  void advance(const Logits& logits);
  [[nodiscard]] bool finished() const { return finished_; }
  [[nodiscard]] const Tokens& tokens() const { return tokens_; }
  /// A guess at the next tokens: what follows the reply's last ones in `draft_source`, the
  /// prompt or the reply itself.
  [[nodiscard]] Tokens draft(std::size_t most) const;
  [[nodiscard]] Generation result() const;

 private:
  void add_text(Token token);
  void skip_thinking();
  void apply_stops(std::size_t new_bytes);

  const GenerateRequest& request_;
  std::size_t max_tokens_;
  const ThinkingTags& tags_;
  const Vocabulary& vocabulary_;
  Tokens source_;
  Tokens history_;  ///< The prompt, then the reply.
  std::mt19937 random_;
  Tokens tokens_;
  std::string text_;  ///< The thoughts while `thinking_`, then the reply proper.
  std::size_t thought_tokens_ = 0;
  double logprob_ = 0;
  bool thinking_;
  bool finished_ = false;
  bool truncated_ = false;
};

}  // namespace rowsight::embedded

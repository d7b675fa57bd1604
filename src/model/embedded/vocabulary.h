#pragma once

#include <llama.h>

#include <string>
#include <string_view>

#include "model/embedded/tokens.h"

namespace rowsight::embedded {

/// Text to tokens and back. Safe to use from several threads.
class Vocabulary {
 public:
  explicit Vocabulary(const llama_model& model);

  /// Never gives a markup token, whatever the text spells out.
  [[nodiscard]] Tokens plain(std::string_view text) const;
  /// For the chat template's own text, in which markup is meant.
  [[nodiscard]] Tokens with_markup(std::string_view text) const;
  /// With the tokens that the model wants around a whole input, such as [CLS] and [SEP].
  [[nodiscard]] Tokens framed(std::string_view text) const;
  [[nodiscard]] std::string text(Token token) const;

  /// A control token, or an added one that the chat template uses, such as `<think>`.
  [[nodiscard]] bool is_markup(Token token) const;
  /// Whether the tokeniser drops white space that follows the token.
  [[nodiscard]] bool swallows_space(Token token) const;
  [[nodiscard]] bool ends_reply(Token token) const;
  /// What every prompt begins with; often nothing.
  [[nodiscard]] Tokens opening() const;

 private:
  [[nodiscard]] Tokens tokenise(std::string_view text, bool frame, bool markup) const;

  const llama_vocab* vocab_;
  std::string_view chat_template_;
};

}  // namespace rowsight::embedded

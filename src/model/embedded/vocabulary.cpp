#include "model/embedded/vocabulary.h"

#include "util/text.h"

namespace rowsight::embedded {

Vocabulary::Vocabulary(const llama_model& model) : vocab_(llama_model_get_vocab(&model)) {
  if (const char* source = llama_model_chat_template(&model, nullptr)) chat_template_ = source;
}

Tokens Vocabulary::tokenise(std::string_view text, bool frame, bool markup) const {
  Tokens tokens(text.size() + 8);
  const auto fill = [&] {
    return llama_tokenize(vocab_, text.empty() ? "" : text.data(), static_cast<int>(text.size()),
                          tokens.data(), static_cast<int>(tokens.size()), frame, markup);
  };
  int count = fill();
  if (count < 0) {
    tokens.resize(static_cast<std::size_t>(-count));
    count = fill();
  }
  return to_tokens(TokenSpan(tokens).first(static_cast<std::size_t>(count)));
}

Tokens Vocabulary::plain(std::string_view text) const {
  Tokens tokens;
  for (const Token token : tokenise(text, false, false)) {
    if (!is_markup(token) || llama_vocab_is_control(vocab_, token)) {
      tokens.push_back(token);  // A control token here can only stand for an unknown character.
      continue;
    }
    // llama.cpp finds added tokens in any text, but not in the two halves of one.
    const std::string_view spelling = llama_vocab_get_text(vocab_, token);
    append(tokens, tokenise(spelling.substr(0, 1), false, false));
    append(tokens, tokenise(spelling.substr(1), false, false));
  }
  return tokens;
}

Tokens Vocabulary::with_markup(std::string_view text) const { return tokenise(text, false, true); }

Tokens Vocabulary::framed(std::string_view text) const { return tokenise(text, true, false); }

std::string Vocabulary::text(Token token) const {
  std::string piece(
      static_cast<std::size_t>(-llama_token_to_piece(vocab_, token, nullptr, 0, 0, true)), '\0');
  llama_token_to_piece(vocab_, token, piece.data(), static_cast<int>(piece.size()), 0, true);
  return piece;
}

bool Vocabulary::is_markup(Token token) const {
  const auto attributes = llama_vocab_get_attr(vocab_, token);
  if ((attributes & LLAMA_TOKEN_ATTR_CONTROL) != 0) return true;
  if ((attributes & LLAMA_TOKEN_ATTR_USER_DEFINED) == 0) return false;
  const std::string_view spelling = llama_vocab_get_text(vocab_, token);
  return trim(spelling).size() > 2 && chat_template_.find(spelling) != std::string_view::npos;
}

bool Vocabulary::swallows_space(Token token) const {
  return (llama_vocab_get_attr(vocab_, token) & LLAMA_TOKEN_ATTR_RSTRIP) != 0;
}

bool Vocabulary::ends_reply(Token token) const { return llama_vocab_is_eog(vocab_, token); }

Tokens Vocabulary::opening() const {
  return llama_vocab_get_add_bos(vocab_) ? Tokens{llama_vocab_bos(vocab_)} : Tokens{};
}

}  // namespace rowsight::embedded

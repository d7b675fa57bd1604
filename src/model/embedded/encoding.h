#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/embedded/chat_template.h"
#include "model/embedded/vocabulary.h"

namespace rowsight::embedded {

struct EncodedPrompt {
  Tokens tokens;
  std::vector<std::size_t> keep;  ///< `Message::keep` as numbers of tokens, ascending.
  /// The text after the last markup token, which may merge with a continuation's first letters.
  std::string tail;
  std::size_t tail_start = 0;  ///< Where its tokens begin.
};

/// The tokens that the whole rendered prompt would have, but with no markup from users' text.
EncodedPrompt encode(const Prompt& prompt, const ChatLayout& layout, const Vocabulary& vocabulary);

}  // namespace rowsight::embedded

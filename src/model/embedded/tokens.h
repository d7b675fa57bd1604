#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rowsight::embedded {

using Token = std::int32_t;
using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// How many tokens both begin with.
inline std::size_t common_length(TokenSpan a, TokenSpan b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

inline Tokens to_tokens(TokenSpan tokens) { return {tokens.begin(), tokens.end()}; }

inline void append(Tokens& tokens, TokenSpan more) {
  tokens.insert(tokens.end(), more.begin(), more.end());
}

}  // namespace rowsight::embedded

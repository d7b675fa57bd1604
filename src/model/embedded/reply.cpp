#include "model/embedded/reply.h"

#include <unicode/unistr.h>

#include "util/text.h"

namespace rowsight::embedded {
namespace {

struct Match {
  std::size_t length = 0;
  std::size_t end = 0;
};

/// The earliest of the longest runs in `text` that `reply` ends with, and that something follows.
Match find_ending(TokenSpan text, TokenSpan reply) {
  constexpr std::size_t longest_match = 40;
  Match best;
  for (std::size_t end = 1; end < text.size(); ++end) {
    const auto limit = std::min({longest_match, end, reply.size()});
    std::size_t length = 0;
    while (length < limit && text[end - 1 - length] == reply[reply.size() - 1 - length]) ++length;
    if (length > best.length) best = {length, end};
  }
  return best;
}

}  // namespace

Reply::Reply(const GenerateRequest& request, Tokens prompt, std::size_t max_tokens,
             const ThinkingTags& tags, const Vocabulary& vocabulary)
    : request_(request),
      max_tokens_(max_tokens),
      tags_(tags),
      vocabulary_(vocabulary),
      source_(vocabulary.plain(request.draft_source)),
      history_(std::move(prompt)),
      random_(request.seed),
      thinking_(tags.opened_by_prompt) {}

void Reply::advance(const Logits& logits) {
  const Token token = logits.sample(request_.temperature, random_);
  tokens_.push_back(token);
  history_.push_back(token);
  logprob_ += logits.logprob(token);
  if (vocabulary_.ends_reply(token)) {
    finished_ = true;
    return;
  }
  add_text(token);
  const auto said = static_cast<int>(tokens_.size() - thought_tokens_);
  if (!finished_ && (said >= request_.max_tokens || tokens_.size() >= max_tokens_))
    finished_ = truncated_ = true;
}

void Reply::add_text(Token token) {
  const auto piece = vocabulary_.text(token);
  const auto holds_piece = [&](const std::string& tag) {
    return tag.find(piece) != std::string::npos;
  };
  if (vocabulary_.is_markup(token) && !holds_piece(tags_.open) &&
      std::ranges::none_of(tags_.close, holds_piece))
    return;
  text_ += piece;
  thinking_ |= thought_tokens_ == 0 && trim(text_).starts_with(tags_.open);
  if (thinking_) skip_thinking();
  if (thinking_) return;
  if (thought_tokens_ > 0) text_.erase(0, text_.find_first_not_of(" \t\r\n"));
  apply_stops(piece.size());
}

void Reply::skip_thinking() {
  thought_tokens_ = tokens_.size();
  for (const auto& tag : tags_.close) {
    const auto start = text_.find(tag);
    if (start == std::string::npos) continue;
    text_.erase(0, start + tag.size());
    thinking_ = false;
    return;
  }
}

void Reply::apply_stops(std::size_t new_bytes) {
  auto end = std::string::npos;
  for (const auto& stop : request_.stop) {
    const auto from = text_.size() - std::min(text_.size(), new_bytes + stop.size());
    if (!stop.empty()) end = std::min(end, text_.find(stop, from));
  }
  if (end == std::string::npos) return;
  text_.resize(end);
  finished_ = true;
}

Tokens Reply::draft(std::size_t most) const {
  most = std::min(most, max_tokens_ - tokens_.size() - 1);
  // A longer match is more likely to go on. A short one counts only in the text to be copied.
  constexpr std::size_t telling_match = 4;
  const auto named = find_ending(source_, tokens_);
  const auto seen = find_ending(history_, tokens_);
  if (seen.length <= std::max(named.length, telling_match)) {
    const auto length = std::max(2 * std::min(named.length, telling_match), named.length);
    const auto rest = TokenSpan(source_).subspan(named.end);
    return to_tokens(rest.first(std::min({most, length, rest.size()})));
  }
  // A reply that runs in a circle goes round again.
  Tokens guess(std::min(most, seen.length - telling_match / 2));
  for (std::size_t i = 0; i < guess.size(); ++i)
    guess[i] = history_[seen.end + i % (history_.size() - seen.end)];
  return guess;
}

Generation Reply::result() const {
  Generation generation{.truncated = truncated_ || thinking_,
                        .logprob = logprob_,
                        .tokens = {.generated = static_cast<std::int64_t>(tokens_.size())}};
  // Tokens can end in the middle of a character.
  if (!thinking_) icu::UnicodeString::fromUTF8(text_).toUTF8String(generation.text);
  return generation;
}

}  // namespace rowsight::embedded

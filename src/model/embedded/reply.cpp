#include "model/embedded/reply.h"

#include <unicode/unistr.h>

#include "util/text.h"

namespace rowsight::embedded {

Reply::Reply(const GenerateRequest& request, std::size_t max_tokens, const ThinkingTags& tags,
             const Vocabulary& vocabulary)
    : request_(request),
      max_tokens_(max_tokens),
      tags_(tags),
      vocabulary_(vocabulary),
      source_(vocabulary.plain(request.draft_source)),
      random_(request.seed),
      thinking_(tags.opened_by_prompt) {}

void Reply::advance(const Logits& logits) {
  const Token token = logits.sample(request_.temperature, random_);
  tokens_.push_back(token);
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
  constexpr std::size_t longest_match = 4;
  std::size_t best_match = 0;
  std::size_t best_end = 0;
  for (std::size_t end = 1; end < source_.size(); ++end) {
    const auto limit = std::min({longest_match, end, tokens_.size()});
    std::size_t match = 0;
    while (match < limit && source_[end - 1 - match] == tokens_[tokens_.size() - 1 - match])
      ++match;
    if (match <= best_match) continue;
    best_match = match;
    best_end = end;
  }
  // A longer match is more likely to go on.
  const auto length =
      std::min({most, 2 * best_match, source_.size() - best_end, max_tokens_ - tokens_.size() - 1});
  return to_tokens(TokenSpan(source_).subspan(best_end, length));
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

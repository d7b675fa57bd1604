#include "reader/pace.h"

#include <algorithm>

namespace rowsight {
namespace {

constexpr double chunk_seconds = 3;
constexpr double fewest_chunk_tokens = 400;
constexpr double most_chunk_tokens = 200'000;
constexpr double most_growth = 4;
constexpr double fading = 0.7;

/// An estimate, since only ratios matter and counting would take a pass over every text.
double tokens_in(std::span<const std::string_view> texts) {
  constexpr double bytes_per_token = 4;
  constexpr double tokens_per_question = 6;
  double tokens = 0;
  for (const auto text : texts)
    tokens += static_cast<double>(text.size()) / bytes_per_token + tokens_per_question;
  return tokens;
}

}  // namespace

Pace::Pace(std::string task, std::span<const std::string_view> texts, const Control& control)
    : control_(control),
      progress_{.task = std::move(task), .total = std::ssize(texts)},
      rest_(texts),
      tokens_left_(tokens_in(texts)),
      chunk_tokens_(fewest_chunk_tokens) {}

std::span<const std::string_view> Pace::next() {
  if (!chunk_.empty()) finish_chunk();
  if (progress_.total > 0) control_.report(progress_);
  if (!rest_.empty()) control_.throw_if_cancelled();
  std::size_t count = 0;
  for (double tokens = 0; count < rest_.size() && tokens < chunk_tokens_; ++count)
    tokens += tokens_in(rest_.subspan(count, 1));
  chunk_ = rest_.first(count);
  rest_ = rest_.subspan(count);
  chunk_start_ = Clock::now();
  return chunk_;
}

void Pace::finish_chunk() {
  const double seconds = std::chrono::duration<double>(Clock::now() - chunk_start_).count();
  const double tokens = tokens_in(chunk_);
  // A slow endpoint takes as long for many rows as for few, so chunks never shrink to nothing.
  chunk_tokens_ = std::clamp(tokens * std::min(chunk_seconds / seconds, most_growth),
                             fewest_chunk_tokens, most_chunk_tokens);
  tokens_left_ -= tokens;
  // The first chunk also paid for loading the model and reading the prompt.
  if (progress_.done > 0) {
    recent_tokens_ = recent_tokens_ * fading + tokens;
    recent_seconds_ = recent_seconds_ * fading + seconds;
    progress_.seconds_left = tokens_left_ * recent_seconds_ / recent_tokens_;
  }
  progress_.done += std::ssize(chunk_);
  if (rest_.empty()) progress_.seconds_left = 0;
}

}  // namespace rowsight

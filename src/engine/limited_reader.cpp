#include "engine/limited_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/cache.h"
#include "engine/ray_reading.h"
#include "reader/shortcuts/candidates.h"

namespace rowsight {
namespace {

/// Unwinds the reader, which keeps what it has finished. `what()` is the option.
class LimitReached : public Error {
 public:
  using Error::Error;
};

bool succeeded(const std::optional<Reading>& reading) { return reading && reading->error.empty(); }

}  // namespace

LimitedReader::LimitedReader(std::function<Model&()> open_model,
                             std::function<Model&()> open_embedder, Meter& meter,
                             const AskOptions& options, const EngineOptions& engine)
    : meter_(meter),
      limits_(options.limits),
      shortcuts_(options.shortcuts),
      model_(std::move(open_model), meter, [this] { check_limits(); }),
      embedder_(std::move(open_embedder), embedder_meter_, [this] { check_limits(); }),
      reader_(model_, options, own_cache_dir(engine.cache_dir), engine.data_dir,
              ray_reading(engine, meter, [this] { check_limits(); })),
      guesses_(*this, model_, embedder_, own_cache_dir(engine.cache_dir)) {
  check_shortcuts(shortcuts_);
}

std::int64_t LimitedReader::rows_left() const {
  return limits_.rows.value_or(std::numeric_limits<std::int64_t>::max()) - rows_read_.value_or(0);
}

std::int64_t LimitedReader::tokens_spent() const {
  const auto usage = meter_.usage();
  return usage.prompt_tokens + usage.generated_tokens;
}

/// A fast server gets batches of thousands of rows, which could pass a token limit many times
/// over. So each slice is sized, by what the last one cost, to spend half of what is left.
void LimitedReader::read_in_slices(const ReadTask& task, std::span<const std::string> texts,
                                   Control& control) {
  constexpr std::int64_t first_slice = 4;
  for (auto count = limits_.tokens ? first_slice : std::ssize(texts); !texts.empty();) {
    count = std::clamp<std::int64_t>(count, 1, std::ssize(texts));
    const auto before = tokens_spent();
    reader_.read(task, texts.first(count), control);
    texts = texts.subspan(count);
    const auto per_text = (tokens_spent() - before) / count + 1;
    count = (limits_.tokens.value_or(0) - tokens_spent()) / per_text / 2;
  }
}

void LimitedReader::check_limits() {
  if (limits_.tokens && tokens_spent() >= *limits_.tokens)
    throw LimitReached(fmt::format("--max-tokens {}", *limits_.tokens));
  if (limits_.seconds && meter_.usage().seconds >= *limits_.seconds)
    throw LimitReached(fmt::format("--timeout {}", *limits_.seconds));
  if (rows_in_summary_ > rows_left())
    throw LimitReached(fmt::format("--max-rows {}", *limits_.rows));
}

std::vector<std::optional<Reading>> LimitedReader::recall(const ReadTask& task,
                                                          std::span<const std::string> texts) {
  return reader_.recall(task, texts);
}

std::vector<Reading> LimitedReader::read(const ReadTask& task, std::span<const std::string> texts,
                                         Control& control) {
  const auto before = recall(task, texts);
  std::vector<std::string> allowed;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (succeeded(before[i])) continue;
    if (std::ssize(allowed) < rows_left()) {
      allowed.push_back(texts[i]);
    } else {
      stopped_by_ = fmt::format("--max-rows {}", *limits_.rows);
    }
  }
  try {
    read_in_slices(task, allowed, control);
  } catch (const LimitReached& limit) {
    stopped_by_ = limit.what();
  }
  auto after = recall(task, texts);
  std::vector<Reading> readings;
  rows_read_ = rows_read_.value_or(0);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (after[i] && !succeeded(before[i])) ++*rows_read_;
    readings.push_back(after[i] ? std::move(*after[i])
                                : Reading{.error = "not read, because of " + stopped_by_});
  }
  return readings;
}

Guesses LimitedReader::guess(const ReadTask& task, std::span<const CountedText> texts,
                             std::size_t unread, const Guarantee& guarantee, Control& control) {
  // Past a limit nothing can be learnt, but kept guesses are free.
  if (!stopped_by_.empty() || rows_left() == 0) unread = 0;
  try {
    return guesses_.find_or_make(task, texts, unread, guarantee, shortcuts_.seed, control);
  } catch (const LimitReached& limit) {
    stopped_by_ = limit.what();
    return {};
  }
}

std::vector<std::size_t> LimitedReader::prune(std::span<const Pair> pairs, Control& control) {
  try {
    return distant_pairs(embedder_, pairs, *shortcuts_.candidates, control);
  } catch (const LimitReached& limit) {
    stopped_by_ = limit.what();
    return {};
  }
}

std::vector<std::string> LimitedReader::quote(const ReadTask& task,
                                              std::span<const std::string> texts,
                                              Control& control) {
  return reader_.quote(task, texts, control);
}

std::optional<std::string> LimitedReader::summarize(const std::string& instruction,
                                                    std::span<const std::string> texts,
                                                    Control& control) {
  const auto calls_before = meter_.usage().calls;
  std::optional<std::string> summary;
  rows_read_ = rows_read_.value_or(0);
  rows_in_summary_ = std::ssize(texts);
  try {
    summary = reader_.summarize(instruction, texts, control);
    if (meter_.usage().calls > calls_before) *rows_read_ += std::ssize(texts);
  } catch (const LimitReached& limit) {
    stopped_by_ = limit.what();
  }
  rows_in_summary_ = 0;
  return summary;
}

}  // namespace rowsight

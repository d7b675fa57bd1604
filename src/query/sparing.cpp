#include "query/sparing.h"

#include <fmt/format.h>

#include <unordered_set>

namespace rowsight {
namespace {

using State = Readings::State;

bool has_labels(ReadKind kind) { return kind == ReadKind::filter || kind == ReadKind::classify; }

Reading guessed_reading(const ReadTask& task, std::int16_t label, double chance) {
  if (task.kind == ReadKind::classify) return {.probability = chance, .text = task.labels[label]};
  return {.probability = label == 1 ? chance : 1 - chance};
}

}  // namespace

Sparing::Sparing(Readings& readings, const AiCalls& calls, Reader& reader, Control& control)
    : readings_(readings),
      calls_(calls),
      reader_(dynamic_cast<ShortcutReader*>(&reader)),
      shortcuts_(reader_ != nullptr ? reader_->shortcuts() : Shortcuts{}),
      control_(control) {}

void Sparing::spare(std::span<const ReadTask> tasks) {
  std::vector<Pair> pairs;
  std::vector<Readings::Slot*> slots;
  std::int64_t unread = 0;
  for (const auto& task : tasks) {
    for (auto* slot : readings_.missing().at(task)) {
      const auto& entry = slot->second;
      if (!entry.sides) continue;
      pairs.push_back({&task, Readings::text_of(*slot), entry.sides->left, entry.sides->right});
      slots.push_back(slot);
      unread += entry.state == State::missing ? 1 : 0;
    }
  }
  pairs_ += std::ssize(pairs);
  if (!shortcuts_.candidates) {
    advise(pairs, unread);
  } else if (unread > 0) {
    prune(pairs, slots);
  }

  // Each call gets one equal part of the chance of error, so the whole query keeps the confidence.
  auto guarantee = guarantee_of(shortcuts_);
  const auto turn = calls_.turn(tasks.front());
  if (!guarantee || !has_labels(tasks.front().kind) || guessed_turns_.contains(turn)) return;
  const auto parts = static_cast<double>(calls_.count_turns(has_labels) * tasks.size());
  guarantee->confidence = 1 - (1 - guarantee->confidence) / parts;
  const auto before = guessed_;
  for (const auto& task : tasks) guess(task, *guarantee);
  if (guessed_ > before) guessed_turns_.insert(turn);
}

void Sparing::advise(std::span<const Pair> pairs, std::int64_t unread) {
  constexpr std::int64_t many_pairs = 500;
  if (advised_ || unread < many_pairs) return;
  std::unordered_set<std::string_view> lefts;
  std::unordered_set<std::string_view> rights;
  for (const auto& pair : pairs) {
    lefts.insert(pair.left);
    rights.insert(pair.right);
  }
  // A join on a key has about as many pairs as rows.
  if (pairs.size() < 2 * (lefts.size() + rights.size())) return;
  advised_ = true;
  control_.say(fmt::format(
      "This join asks about {} pairs ({} by {} rows). To ask less, add --candidates N, which tries "
      "only each row's N most similar partners; or, if a row has one partner, write JOIN b ON "
      "b.name = ai_classify(a.text, (SELECT list(name) FROM b)).",
      fmt::group_digits(pairs.size()), fmt::group_digits(lefts.size()),
      fmt::group_digits(rights.size())));
}

void Sparing::prune(std::span<const Pair> pairs, std::span<Readings::Slot* const> slots) {
  for (const auto place : reader_->prune(pairs, control_)) {
    if (slots[place]->second.state != State::missing) continue;
    readings_.add(*slots[place], {}, State::pruned);
    ++pruned_;
  }
}

void Sparing::guess(const ReadTask& task, const Guarantee& guarantee) {
  const auto unread = readings_.unfilled(task);
  if (unread == 0) return;
  const auto& slots = readings_.missing().at(task);
  std::vector<CountedText> texts;
  texts.reserve(slots.size());
  std::int64_t rows = 0;
  for (const auto* slot : slots) {
    texts.push_back({Readings::text_of(*slot), slot->second.rows});
    rows += slot->second.rows;
  }
  const auto guesses = reader_->guess(task, texts, unread, guarantee, control_);
  readings_.recall(task, *reader_);
  const auto before = guessed_;
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (guesses[i] == no_guess || slots[i]->second.state != State::missing) continue;
    readings_.add(*slots[i], guessed_reading(task, guesses[i], guarantee.agreement),
                  State::guessed);
    ++guessed_;
  }
  if (guessed_ == before) return;
  texts_ += std::ssize(texts);
  most_wrong_ += guarantee.most_wrong(rows);
}

std::optional<std::int64_t> Sparing::most_wrong() const {
  return guessed_ > 0 ? std::optional(most_wrong_) : std::nullopt;
}

std::string Sparing::guess_notice() const {
  const auto [agreement, confidence] = *guarantee_of(shortcuts_);
  return fmt::format(
      "Approximate: {} of {} readings are a classifier's guesses. With {:g}% confidence, at least "
      "{:g}% of the rows have the model's own verdict, and at most {} have another.",
      fmt::group_digits(guessed_), fmt::group_digits(texts_), 100 * confidence, 100 * agreement,
      fmt::group_digits(most_wrong_));
}

std::optional<std::string> Sparing::pruning_notice() const {
  if (shortcuts_.candidates && pairs_ == 0)
    return "--candidates had no effect, since no ai_filter met the columns of exactly two tables.";
  if (pruned_ == 0) return std::nullopt;
  return fmt::format(
      "Candidates were pruned: {} of {} pairs were not read and count as no match, since they are "
      "not among a row's most similar (--candidates {}). Any match among them is missed.",
      fmt::group_digits(pruned_), fmt::group_digits(pairs_), *shortcuts_.candidates);
}

}  // namespace rowsight

#include "model/endpoint/chat_reply.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr auto npos = std::string::npos;
constexpr std::string_view think_open = "<think>";
constexpr std::string_view think_close = "</think>";
constexpr auto control_marks = std::to_array<std::string_view>(
    {"<|", "|>", "<｜", "<s>", "</s>", "<bos>", "<eos>", think_open, think_close, "<start_of_turn>",
     "<end_of_turn>", "[INST]", "[/INST]"});

std::string broken_up(std::string_view mark) {
  constexpr std::string_view word_joiner = "\u2060";
  return std::string(mark).insert(1, word_joiner);
}

bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code > 0x7F || std::isalnum(code) != 0;
}

void remove_thinking(ChatReply& reply) {
  if (const auto end = reply.text.find(think_close); end != npos)
    reply.text = std::string(trim(reply.text.substr(end + think_close.size())));
  else if (trim(reply.text).starts_with(think_open))
    reply.text.clear();
  else
    return;
  reply.thought = true;
}

std::string spelling(const std::vector<ReplyToken>& tokens) {
  std::string text;
  for (const auto& token : tokens) text += token.chosen.text;
  return text;
}

/// What follows `start` in the reply of a model that was asked to begin with it.
std::string after_requested_start(const ChatReply& reply, std::string_view start) {
  const auto wanted = ascii_lower(trim(start));
  const auto text = trim(reply.text);
  const auto lower = ascii_lower(text);
  if (reply.truncated && wanted.starts_with(lower)) return "";
  // A start long enough to be unmistakable may stand behind a code fence or a preamble.
  constexpr std::size_t unmistakable = 4;
  const bool spaced = std::isspace(static_cast<unsigned char>(start.back())) != 0;
  if (const auto at = lower.find(wanted);
      at == 0 || (at != npos && wanted.size() >= unmistakable)) {
    const auto rest = text.substr(at + wanted.size());
    return std::string(spaced ? trim(rest) : rest);
  }
  const bool needs_space = is_word_byte(start.back()) || start.back() == ':';
  return (needs_space && !text.empty() ? " " : "") + std::string(text);
}

/// Drops the tokens that come before the text, which is the end of what the model wrote.
void align_tokens(ChatReply& reply) {
  const auto text = trim(reply.text);
  const auto offset = text.empty() ? npos : spelling(reply.tokens).rfind(text);
  std::size_t end = 0;
  const auto first = std::ranges::find_if(
      reply.tokens, [&](const auto& token) { return (end += token.chosen.text.size()) > offset; });
  reply.tokens.erase(reply.tokens.begin(), first);
}

std::string plain(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n*_`\"':"), text.size()));
  return ascii_lower(text);
}

/// Shares probability out among continuations by the texts that lead to them.
class Tally {
 public:
  explicit Tally(std::span<const std::string> continuations) : mass_(continuations.size()) {
    for (const auto& continuation : continuations) targets_.push_back(plain(trim(continuation)));
  }

  /// Whether more text could make this a longer continuation.
  [[nodiscard]] bool open(std::string_view text) const { return !begun_by(plain(text)).empty(); }

  /// `unfinished` lets a mere beginning count for the continuations that it begins.
  void credit(std::string_view text, double logprob, bool unfinished) {
    const auto said = plain(text);
    if (said.empty()) return;
    auto winners = longest_completed_by(said);
    const bool exact = !winners.empty() && targets_[winners.front()] == said;
    if (auto begun = begun_by(said); unfinished && !exact && !begun.empty())
      winners = std::move(begun);
    for (const auto winner : winners)
      mass_[winner] += std::exp(logprob) / static_cast<double>(winners.size());
  }

  [[nodiscard]] std::vector<double> logprobs() const {
    auto result = mass_;
    for (auto& value : result) value = std::log(std::min(value, 1.0));
    return result;
  }

 private:
  [[nodiscard]] std::vector<std::size_t> begun_by(const std::string& said) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < targets_.size(); ++i)
      if (targets_[i].size() > said.size() && targets_[i].starts_with(said)) found.push_back(i);
    return found;
  }

  [[nodiscard]] std::vector<std::size_t> longest_completed_by(const std::string& said) const {
    std::vector<std::size_t> found;
    std::size_t longest = 1;
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      const auto size = targets_[i].size();
      if (size < longest || !said.starts_with(targets_[i])) continue;
      if (is_word_byte(said[size - 1]) && is_word_byte(said[size])) continue;
      if (size > longest) found.clear();
      longest = size;
      found.push_back(i);
    }
    return found;
  }

  std::vector<std::string> targets_;
  std::vector<double> mass_;
};

}  // namespace

std::string defuse(std::string text) {
  for (const auto mark : control_marks) text = replace_all(text, mark, broken_up(mark));
  return text;
}

ChatReply answer_of(ChatReply reply, std::string_view reply_start, bool continued) {
  const auto written = reply.text;
  remove_thinking(reply);
  if (continued) {
    // Some servers put the given start in front of the text, though not of the tokens.
    if (reply.text.starts_with(reply_start) && !spelling(reply.tokens).starts_with(reply.text))
      reply.text.erase(0, reply_start.size());
  } else if (!trim(reply_start).empty()) {
    reply.text = after_requested_start(reply, reply_start);
  }
  if (reply.thought || (!continued && reply.text != written)) align_tokens(reply);
  for (const auto mark : control_marks) reply.text = replace_all(reply.text, broken_up(mark), mark);
  return reply;
}

std::vector<double> match_continuations(const ChatReply& reply,
                                        std::span<const std::string> continuations) {
  Tally tally(continuations);
  std::string path;
  double logprob = 0;
  for (const auto& token : reply.tokens) {
    if (!tally.open(path)) break;
    for (const auto& other : token.others)
      tally.credit(path + other.text, logprob + other.logprob, true);
    path += token.chosen.text;
    logprob += token.chosen.logprob;
  }
  // The whole text decides: its first tokens may spell "No" on their way to "Nobody".
  tally.credit(reply.text, logprob, reply.truncated);
  return tally.logprobs();
}

bool undecided(const ChatReply& reply, std::span<const std::string> continuations) {
  return reply.truncated && Tally(continuations).open(reply.text);
}

}  // namespace rowsight

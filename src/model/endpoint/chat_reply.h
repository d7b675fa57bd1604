#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace rowsight {

struct TokenChoice {
  std::string text;
  double logprob = 0;
};

struct ReplyToken {
  TokenChoice chosen;
  std::vector<TokenChoice> others;  ///< The likeliest tokens that could have stood here.
};

/// What an endpoint's model wrote.
struct ChatReply {
  std::string text;
  std::vector<ReplyToken> tokens;  ///< Empty when the server gives no log-probabilities.
  bool truncated = false;
  bool thought = false;
  TokenCount usage;
};

/// Breaks up the control tokens of common chat templates with an invisible character, because
/// servers would obey them inside a message.
std::string defuse(std::string text);

/// The reply without thinking, without a repetition of `reply_start`, and with `defuse` undone.
/// `continued` says that the server put `reply_start` in the model's mouth; otherwise the model was
/// asked to write it.
ChatReply answer_of(ChatReply reply, std::string_view reply_start, bool continued);

/// The log-probability of each continuation, judged by the tokens that the reply chose and passed
/// over; without those, 0 for the one that the reply begins with. Case, leading space and emphasis
/// do not count. Those of which nothing is known get minus infinity.
std::vector<double> match_continuations(const ChatReply& reply,
                                        std::span<const std::string> continuations);

/// Whether the reply was cut off while it could still have become one of the continuations.
bool undecided(const ChatReply& reply, std::span<const std::string> continuations);

}  // namespace rowsight

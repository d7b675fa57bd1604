#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "model/prompt.h"
#include "rowsight/control.h"

namespace rowsight {

struct TokenCount {
  std::int64_t prompt = 0;  ///< Computed for this request; shared or restored tokens count once.
  std::int64_t generated = 0;
};

struct GenerateRequest {
  Prompt prompt;
  int max_tokens = 256;
  double temperature = 0;
  std::uint32_t seed = 0;
  std::vector<std::string> stop;  ///< The reply ends before the first of these.
  /// Text that the reply probably copies from. It speeds decoding up and never changes the reply.
  std::string draft_source;
};

struct Generation {
  std::string text;  ///< Follows `prompt.reply_start`; thinking is removed.
  bool truncated = false;
  double logprob = std::numeric_limits<double>::quiet_NaN();  ///< Of the reply; NaN if not given.
  std::string error;  ///< Why this request alone failed, such as a prompt too long; else empty.
  TokenCount tokens;
};

struct ScoreRequest {
  Prompt prompt;
  std::vector<std::string> continuations;
  /// A continuation whose beginning alone trails a finished one by more than this is dropped and
  /// keeps its beginning's score, which is an upper bound. Smaller is faster.
  double beam = std::numeric_limits<double>::infinity();
};

struct Scores {
  std::vector<double> logprobs;  ///< One natural logarithm per continuation, summed over tokens.
  std::string error;             ///< As in `Generation`.
  TokenCount tokens;
};

/// A language or embedding model. Each call takes a batch and returns one result per request, in
/// order; prompts that begin alike share that work. A fault of the model as a whole is thrown as
/// an `Error`. Safe to call from several threads.
class Model {
 public:
  virtual ~Model() = default;

  /// For people. Does not load the weights.
  virtual std::string name() = 0;
  /// Changes whenever replies could: the key for caches. Does not load the weights.
  virtual std::string identity() = 0;
  /// The most tokens that one prompt and its reply may have.
  virtual int context_tokens() = 0;
  /// Exact for an embedded model, a cautious estimate for an endpoint.
  virtual int count_tokens(const std::string& text) = 0;
  /// Whether `score` gives true likelihoods of any text. If not, it only tells apart short
  /// replies that the prompt asks for ("Yes", "No"), and gives the others minus infinity.
  virtual bool scores_any_text() = 0;

  virtual std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                           Control& control) = 0;
  virtual std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) = 0;
  /// Vectors of length one.
  virtual std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                                Control& control) = 0;
};

}  // namespace rowsight

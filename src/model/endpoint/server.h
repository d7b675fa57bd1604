#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "model/endpoint/chat_api.h"
#include "rowsight/model_options.h"

namespace rowsight {

/// A cautious guess at the tokens in a text, for when the tokenizer is out of reach.
int estimate_tokens(std::string_view text);

/// `ROWSIGHT_API_KEY`, or for OpenAI's own address `OPENAI_API_KEY`: that one is often set for
/// other programs, and no other host should learn it.
std::string api_key_for(const Url& url);

/// The address as the user gave it; "http://" may be left out for this machine.
Url endpoint_url(const std::string& address);

/// One OpenAI-compatible server. Each call is one attempt, and throws a `Fault` if that fails.
/// Safe to call from several threads.
class Server {
 public:
  /// Finds the API below the address, and the model there.
  Server(Url url, const ModelOptions& options, const Control& control);

  [[nodiscard]] std::string address() const { return url_.shown(); }
  [[nodiscard]] const ServedModel& model() const { return model_; }

  /// The answer alone, as `answer_of` gives it. It may run past the request's `stop`.
  ChatReply chat(const GenerateRequest& request, bool alternatives, const Control& control,
                 std::string_view picture = {});
  std::vector<std::vector<float>> embed(std::span<const std::string> texts, const Control& control);

 private:
  std::vector<ServedModel> list_models(bool required, const Control& control);
  [[nodiscard]] ChatCall plan(const GenerateRequest& request, const Dialect& dialect,
                              bool thinks) const;
  HttpResponse post(std::string_view route, std::string json, const Control& control);
  Dialect dialect();

  Url url_;
  std::string key_;
  double timeout_;
  bool thinking_wanted_;
  ServedModel model_;
  HttpClient client_;
  std::atomic<bool> thinks_;  ///< Asked to, or seen to although asked not to.
  std::mutex mutex_;          ///< Guards `dialect_`.
  Dialect dialect_;
};

}  // namespace rowsight

#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/endpoint/chat_reply.h"
#include "model/http.h"

// The JSON of the OpenAI-compatible API, and the ways in which servers depart from it.

namespace rowsight {

/// Why one attempt at a request failed. `what()` continues "The endpoint ADDRESS ".
class Fault : public Error {
 public:
  enum class Kind : std::uint8_t {
    request,      ///< This request will never work; others may.
    glitch,       ///< Worth another attempt.
    busy,         ///< The server asks for a pause.
    unreachable,  ///< No connection.
    silent,       ///< No reply within the time limit.
    server,       ///< No request will work here.
  };

  Fault(Kind kind, const std::string& what, double retry_after = 0)
      : Error(what), kind(kind), retry_after(retry_after) {}

  Kind kind;
  double retry_after;
};

/// The fault that a response other than a success stands for. `key` is kept out of its message.
Fault fault_of(const HttpResponse& response, const std::string& key);

struct ServedModel {
  std::string id;
  std::string owner;  ///< Tells which software serves it: "llamacpp", "vllm", "library" (Ollama).
  int context = 0;    ///< 0 when not given.
  std::string build;  ///< Whatever else tells two models of one name apart.
};

/// The entries of a `/models` reply; none if it is something else.
std::vector<ServedModel> parse_models(const std::string& body);

/// Which optional parts of a request a server takes.
class Dialect {
 public:
  explicit Dialect(const ServedModel& model = {});

  [[nodiscard]] bool takes(const std::string& part) const { return !refused_.contains(part); }
  /// Gives up the part of `request` that the response complains of. False if it names none.
  bool adapt(const std::string& request, const HttpResponse& response);

 private:
  std::set<std::string> refused_;
};

struct ChatCall {
  GenerateRequest request;
  bool alternatives = false;  ///< Asks for the tokens that were passed over.
  bool thinking = false;
  bool continued = false;    ///< Sends `reply_start` as the beginning of the assistant's message.
  std::string_view picture;  ///< A PNG file's bytes, to go before the last user message.
};

std::string chat_request(const std::string& model, const ChatCall& call, const Dialect& dialect);
std::string embedding_request(const std::string& model, std::span<const std::string> texts);

/// These throw a `Fault` for a body that is not what was asked for.
ChatReply parse_chat_reply(const std::string& body);
std::vector<std::vector<float>> parse_embeddings(const std::string& body, std::size_t count);

}  // namespace rowsight

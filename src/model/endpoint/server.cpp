#include "model/endpoint/server.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Kind = Fault::Kind;

constexpr int default_timeout_seconds = 300;
constexpr int listing_timeout_seconds = 10;
constexpr int thinking_tokens = 4096;
constexpr int assumed_context = 8192;
constexpr int ollama_context = 4096;

bool is_ollama(const ServedModel& model, const Url& url) {
  return model.owner == "library" || url.port == ":11434";
}

/// Where the API may be: users give addresses with and without "/v1", or with the whole route.
std::vector<std::string> api_paths(std::string path) {
  if (constexpr std::string_view route = "/chat/completions"; path.ends_with(route))
    return {path.erase(path.size() - route.size())};
  if (path.empty()) return {"/v1", ""};
  if (path.ends_with("/v1")) return {path};
  return {path, path + "/v1"};
}

ServedModel choose(const std::vector<ServedModel>& served, const std::string& wanted) {
  std::vector<std::string> names;
  for (const auto& model : served) {
    if (model.id == wanted || model.id == wanted + ":latest") return model;
    names.push_back(model.id);
  }
  // llama-server answers with its one model whatever the name; others may know unlisted aliases.
  if (served.size() == 1 && (wanted.empty() || served[0].owner == "llamacpp")) return served[0];
  if (!wanted.empty()) return {.id = wanted};
  throw Fault(Kind::server, fmt::format("serves several models ({}); choose one with --model",
                                        abbreviate(join(names, ", "), 200)));
}

}  // namespace

int estimate_tokens(std::string_view text) {
  double tokens = 0;
  for (const unsigned char byte : text) {
    if (byte > 0x7F)
      tokens += 0.5;
    else
      tokens += std::isalpha(byte) != 0 || byte == ' ' ? 0.3 : 1;
  }
  return static_cast<int>(std::ceil(tokens));
}

std::string api_key_for(const Url& url) {
  auto key = environment("ROWSIGHT_API_KEY");
  if (key.empty() && url.scheme == "https" && url.host == "api.openai.com")
    key = environment("OPENAI_API_KEY");
  return std::string(trim(key));
}

Url endpoint_url(const std::string& address) {
  if (address.find("://") == std::string::npos)
    if (auto url = Url::parse("http://" + address); url.loopback()) return url;
  return Url::parse(address);
}

Server::Server(Url url, const ModelOptions& options, const Control& control)
    : url_(std::move(url)),
      key_(api_key_for(url_)),
      timeout_(positive_setting("ROWSIGHT_ENDPOINT_TIMEOUT", default_timeout_seconds)),
      thinking_wanted_(options.thinking),
      thinks_(options.thinking) {
  model_ = choose(list_models(options.model.empty(), control), options.model);
  if (model_.context <= 0)
    model_.context = is_ollama(model_, url_) ? ollama_context : assumed_context;
  model_.context = positive_setting("ROWSIGHT_ENDPOINT_CONTEXT", model_.context);
  dialect_ = Dialect(model_);
}

std::vector<ServedModel> Server::list_models(bool required, const Control& control) {
  const auto paths = api_paths(url_.path);
  for (const auto& path : paths) {
    url_.path = path;
    const auto response =
        client_.send({.url = url_.with("/models"),
                      .bearer = key_,
                      .timeout = std::min<double>(timeout_, listing_timeout_seconds)},
                     control);
    if (response.status == 0 || response.status == 401 ||
        (required && (response.transient() || response.status == 403)))
      throw fault_of(response, key_);
    if (auto models = parse_models(response.body); !models.empty()) return models;
  }
  url_.path = paths.front();
  if (!required) return {};
  throw Fault(Kind::server, "lists no models; check the address, or name a model with --model");
}

Dialect Server::dialect() {
  const std::scoped_lock lock(mutex_);
  return dialect_;
}

HttpResponse Server::post(std::string_view route, std::string json, const Control& control) {
  return client_.send(
      {.url = url_.with(route), .json = std::move(json), .bearer = key_, .timeout = timeout_},
      control);
}

ChatCall Server::plan(const GenerateRequest& request, const Dialect& dialect, bool thinks) const {
  const auto& start = request.prompt.reply_start;
  ChatCall call{.request = request,
                .thinking = thinking_wanted_,
                .continued = !start.empty() && !thinks && dialect.takes("continue_final_message")};
  const int room = model_.context - estimate_tokens(to_text(request.prompt));
  if (room <= 0 && is_ollama(model_, url_))
    throw Fault(Kind::request, "would silently cut a text this long");
  const bool writes_start = !start.empty() && !call.continued;
  if (writes_start) call.request.max_tokens += estimate_tokens(start) + 2;
  if (thinks)
    call.request.max_tokens += std::clamp(room - call.request.max_tokens, 0, thinking_tokens);
  // A stop must not strike in what comes before the answer.
  if (writes_start || thinks) call.request.stop.clear();
  return call;
}

ChatReply Server::chat(const GenerateRequest& request, bool alternatives, const Control& control,
                       std::string_view picture) {
  for (;;) {
    const bool thinks = thinks_;
    const auto spoken = dialect();
    auto call = plan(request, spoken, thinks);
    call.alternatives = alternatives;
    call.picture = picture;
    const auto json = chat_request(model_.id, call, spoken);
    const auto response = post("/chat/completions", json, control);
    if (!response.ok()) {
      const std::scoped_lock lock(mutex_);
      if (dialect_.adapt(json, response)) continue;
      throw fault_of(response, key_);
    }
    auto reply =
        answer_of(parse_chat_reply(response.body), request.prompt.reply_start, call.continued);
    const bool empty = trim(reply.text).empty();
    if (reply.thought && !thinks && (empty || reply.truncated)) {
      thinks_ = true;
      continue;
    }
    if (empty && reply.thought) throw Fault(Kind::request, "sent thinking but no answer");
    if (empty && !reply.truncated && !call.continued)
      throw Fault(Kind::request, "sent an empty reply");
    return reply;
  }
}

std::vector<std::vector<float>> Server::embed(std::span<const std::string> texts,
                                              const Control& control) {
  const auto response = post("/embeddings", embedding_request(model_.id, texts), control);
  if (!response.ok()) throw fault_of(response, key_);
  return parse_embeddings(response.body, texts.size());
}

}  // namespace rowsight

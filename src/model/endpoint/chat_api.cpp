#include "model/endpoint/chat_api.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "util/text.h"

namespace rowsight {
namespace {

using Json = nlohmann::json;
using Kind = Fault::Kind;

constexpr std::size_t max_stops = 4;

/// The value at the JSON pointer; null if there is none.
const Json& at(const Json& json, const char* pointer) {
  static const Json none;
  const Json::json_pointer path(pointer);
  return json.contains(path) ? json[path] : none;
}

std::string text_at(const Json& json, const char* pointer) {
  const auto& value = at(json, pointer);
  return value.is_string() ? value.get<std::string>() : "";
}

int count_at(const Json& json, const char* pointer) {
  const auto& value = at(json, pointer);
  return value.is_number() ? value.get<int>() : 0;
}

Json parse(const std::string& body) { return Json::parse(body, nullptr, false); }

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool mentions(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

bool too_long(const HttpResponse& response) {
  return response.status == 413 ||
         (response.status / 100 == 4 && response.status != 429 &&
          mentions(ascii_lower(response.body), {"context length", "context_length", "context size",
                                                "context window", "max_model_len", "is too long"}));
}

/// The status, and the server's own words on one line.
std::string explanation(const HttpResponse& response, const std::string& key) {
  const auto body = parse(response.body);
  for (const auto* pointer : {"/error/message", "/error", "/message", "/detail"}) {
    auto words = text_at(body, pointer);
    if (words.empty()) continue;
    if (!key.empty()) words = replace_all(words, key, "[key]");
    std::ranges::replace_if(words, [](unsigned char byte) { return byte < ' '; }, ' ');
    return response.outcome() + ": " + abbreviate(trim(words), 200);
  }
  return response.outcome();
}

Json picture_part(std::string_view png) {
  std::vector<unsigned char> base64((png.size() + 2) / 3 * 4 + 1);  // With a final NUL.
  EVP_EncodeBlock(base64.data(), reinterpret_cast<const unsigned char*>(png.data()),
                  static_cast<int>(png.size()));
  const auto url = "data:image/png;base64," + std::string(base64.begin(), base64.end() - 1);
  return {{"type", "image_url"}, {"image_url", {{"url", url}}}};
}

Json messages_of(const ChatCall& call, const Dialect& dialect) {
  const auto& prompt = call.request.prompt;
  auto messages = Json::array();
  const auto add = [&](const std::string& role, const std::string& text) {
    if (messages.empty() || messages.back()["role"] != role)
      messages.push_back({{"role", role}, {"content", defuse(text)}});
    else
      messages.back()["content"].get_ref<std::string&>() += "\n\n" + defuse(text);
  };
  for (const auto& message : prompt.messages)
    add(message.role == "system" && !dialect.takes("system") ? "user" : message.role, message.text);
  if (call.continued)
    add("assistant", prompt.reply_start);
  else if (!trim(prompt.reply_start).empty())
    add("user",
        make_prompt("endpoint/reply_start", {{"start", prompt.reply_start}}).messages.front().text);
  if (!call.picture.empty()) {
    auto& content = messages.at(messages.size() - (call.continued ? 2 : 1))["content"];
    content = Json::array({picture_part(call.picture), {{"type", "text"}, {"text", content}}});
  }
  return messages;
}

Json optional_parts(const ChatCall& call, const Dialect& dialect) {
  const auto& request = call.request;
  Json parts = {{"temperature", request.temperature},
                {"logprobs", true},
                {"chat_template_kwargs", {{"enable_thinking", call.thinking}}}};
  if (!call.thinking) parts["reasoning_effort"] = "none";
  if (request.temperature > 0) parts["seed"] = request.seed;
  if (!request.stop.empty() && request.stop.size() <= max_stops) parts["stop"] = request.stop;
  if (dialect.takes("logprobs"))
    parts["top_logprobs"] = !call.alternatives ? 1 : dialect.takes("20 alternatives") ? 20 : 5;
  return parts;
}

TokenChoice choice_of(const Json& entry) {
  const auto& logprob = at(entry, "/logprob");
  return {text_at(entry, "/token"), logprob.is_number() ? logprob.get<double>() : -HUGE_VAL};
}

ReplyToken token_of(const Json& entry) {
  ReplyToken token{choice_of(entry)};
  for (const auto& other : at(entry, "/top_logprobs"))
    if (auto choice = choice_of(other); choice.text != token.chosen.text)
      token.others.push_back(std::move(choice));
  return token;
}

[[noreturn]] void malformed() {
  throw Fault(Kind::glitch, "sent something other than an OpenAI-style reply; check its address");
}

}  // namespace

Fault fault_of(const HttpResponse& response, const std::string& key) {
  const auto why = explanation(response, key);
  const auto fault = [&](Kind kind, fmt::format_string<const std::string&> message) {
    return Fault(kind, fmt::format(message, why), response.retry_after);
  };
  const auto status = response.status;
  if (response.timed_out)
    return fault(Kind::silent,
                 "does not answer ({}); check it, or raise ROWSIGHT_ENDPOINT_TIMEOUT");
  if (status == 0)
    return fault(Kind::unreachable,
                 "cannot be reached ({}); start the server or check the address");
  if (too_long(response)) return fault(Kind::request, "found the text too long for its model ({})");
  // Servers quote parts of a key that they refuse, so their words are left out.
  if (status == 401 || status == 403)
    return {Kind::server, fmt::format("refused access (HTTP {}); set ROWSIGHT_API_KEY to a key "
                                      "that may use this model",
                                      status)};
  if (status == 402 || mentions(response.body, {"insufficient_quota"}))
    return fault(Kind::server, "has no credit left for this key ({}); see to the account");
  if (status == 429) return fault(Kind::busy, "is over its rate limit ({}); try again later");
  if (response.transient()) return fault(Kind::glitch, "failed ({}); check the server's log");
  if (status == 400 || status == 422) return fault(Kind::request, "rejected the request ({})");
  return fault(Kind::server, "does not serve this ({}); check the address and --model");
}

std::vector<ServedModel> parse_models(const std::string& body) {
  const auto json = parse(body);
  std::vector<ServedModel> models;
  for (const auto& entry : json.is_array() ? json : at(json, "/data")) {
    ServedModel model{.id = text_at(entry, "/id"),
                      .owner = text_at(entry, "/owned_by"),
                      .build = dump(at(entry, "/meta/size")) + text_at(entry, "/root")};
    for (const auto* field : {"/max_model_len", "/meta/n_ctx", "/context_length", "/context_window",
                              "/max_context_length"})
      if (model.context <= 0) model.context = count_at(entry, field);
    if (!model.id.empty()) models.push_back(std::move(model));
  }
  return models;
}

Dialect::Dialect(const ServedModel& model) {
  // Other servers ignore the switch for continuing a message, so no complaint would tell.
  const bool continues = model.owner == "llamacpp" || model.owner == "vllm";
  refused_.insert(continues ? "reasoning_effort" : "continue_final_message");
}

bool Dialect::adapt(const std::string& request, const HttpResponse& response) {
  static const std::vector<std::pair<std::string, std::string>> words_and_parts = {
      {"max_completion_tokens", "max_tokens"},
      {"chat_template_kwargs", "chat_template_kwargs"},
      {"continue_final_message", "continue_final_message"},
      {"add_generation_prompt", "continue_final_message"},
      {"reasoning", "reasoning_effort"},
      {"think", "reasoning_effort"},
      {"logprobs", "logprobs"},
      {"temperature", "temperature"},
      {"seed", "seed"},
      {"stop", "stop"},
      {"system", "system"}};
  if (response.status != 400 && response.status != 403 && response.status != 422) return false;
  if (too_long(response)) return false;
  const auto complaint = ascii_lower(response.body);
  auto earliest = std::string::npos;
  std::string culprit;
  for (const auto& [word, part] : words_and_parts) {
    const auto position = complaint.find(word);
    if (position >= earliest || !mentions(request, {'"' + part + '"'})) continue;
    earliest = position;
    culprit = part;
  }
  if (culprit == "logprobs" && mentions(request, {R"("top_logprobs":20)"}))
    culprit = "20 alternatives";
  if (culprit.empty()) return false;
  refused_.insert(culprit);
  return true;
}

std::string chat_request(const std::string& model, const ChatCall& call, const Dialect& dialect) {
  Json body = {{"model", model}, {"messages", messages_of(call, dialect)}};
  body[dialect.takes("max_tokens") ? "max_tokens" : "max_completion_tokens"] =
      call.request.max_tokens;
  if (call.continued)
    body.update({{"continue_final_message", true}, {"add_generation_prompt", false}});
  const auto parts = optional_parts(call, dialect);
  for (const auto& [name, value] : parts.items())
    if (dialect.takes(name)) body[name] = value;
  return dump(body);
}

std::string embedding_request(const std::string& model, std::span<const std::string> texts) {
  return dump({{"model", model}, {"input", std::vector(texts.begin(), texts.end())}});
}

ChatReply parse_chat_reply(const std::string& body) {
  const auto json = parse(body);
  const auto& choice = at(json, "/choices/0");
  if (!at(choice, "/message").is_object()) malformed();
  const auto finish = text_at(choice, "/finish_reason");
  if (finish == "content_filter" || !text_at(choice, "/message/refusal").empty())
    throw Fault(Kind::request, "declined to answer about this text");
  const auto reasoning =
      text_at(choice, "/message/reasoning_content") + text_at(choice, "/message/reasoning");
  ChatReply reply{
      .text = text_at(choice, "/message/content"),
      .truncated = finish == "length",
      .thought = !trim(reasoning).empty() ||
                 count_at(json, "/usage/completion_tokens_details/reasoning_tokens") > 0,
      .usage = {count_at(json, "/usage/prompt_tokens") -
                    count_at(json, "/usage/prompt_tokens_details/cached_tokens"),
                count_at(json, "/usage/completion_tokens")}};
  for (const auto& entry : at(choice, "/logprobs/content")) reply.tokens.push_back(token_of(entry));
  return reply;
}

std::vector<std::vector<float>> parse_embeddings(const std::string& body, std::size_t count) {
  const auto json = parse(body);
  std::vector<std::vector<float>> vectors(count);
  for (const auto& entry : at(json, "/data")) {
    const auto index = static_cast<std::size_t>(count_at(entry, "/index"));
    const auto& numbers = at(entry, "/embedding");
    if (index >= count || !numbers.is_array() || !std::ranges::all_of(numbers, &Json::is_number))
      malformed();
    numbers.get_to(vectors[index]);
  }
  for (auto& vector : vectors) {
    const float length =
        std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
    if (length == 0) malformed();
    for (auto& value : vector) value /= length;
  }
  return vectors;
}

}  // namespace rowsight

#include "methods/remembering_model.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "util/text.h"

namespace rowsight {
namespace {

Digest key_of(const Prompt& prompt, std::vector<std::string> settings) {
  for (const auto& message : prompt.messages)
    settings.insert(settings.end(), {message.role, message.text});
  settings.push_back(prompt.reply_start);
  return digest_of_list(settings);
}

Digest key_of(const GenerateRequest& request) {
  auto settings = request.stop;
  settings.push_back(fmt::format("generate {} {} {} {}", request.stop.size(), request.max_tokens,
                                 request.temperature, request.seed));
  return key_of(request.prompt, std::move(settings));
}

Digest key_of(const ScoreRequest& request) {
  auto settings = request.continuations;
  settings.push_back(fmt::format("score {} {}", request.continuations.size(), request.beam));
  return key_of(request.prompt, std::move(settings));
}

Reading packed(const Generation& reply) {
  return {.error = reply.error,
          .probability = reply.truncated ? 1.0 : 0.0,
          .text = reply.text,
          .number = reply.logprob};
}

Reading packed(const Scores& scores) {
  return {.error = scores.error, .text = fmt::format("{}", fmt::join(scores.logprobs, " "))};
}

void unpack(const Reading& stored, Generation& reply) {
  reply.text = stored.text.value_or("");
  reply.truncated = stored.probability > 0;
  if (stored.number) reply.logprob = *stored.number;
}

void unpack(const Reading& stored, Scores& scores) {
  for (const auto& number : split(stored.text.value_or(""), " "))
    if (!number.empty()) scores.logprobs.push_back(std::strtod(number.c_str(), nullptr));
}

}  // namespace

RememberingModel::RememberingModel(Model& model, const std::filesystem::path& cache_dir)
    : model_(model), store_(readings_file(cache_dir)) {}

template <typename Result, typename Request, typename Call>
std::vector<Result> RememberingModel::remembered(std::span<const Request> requests, Call call) {
  const auto task = digest_of("replies of " + model_.identity());
  std::vector<Digest> keys;
  keys.reserve(requests.size());
  for (const auto& request : requests) keys.push_back(key_of(request));
  const auto known = store_.find(task, keys);

  std::vector<Result> results(requests.size());
  std::vector<std::size_t> places;
  std::vector<Request> unknown;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (known[i] && known[i]->error.empty()) {
      unpack(*known[i], results[i]);
      if constexpr (std::is_same_v<Result, Generation>)
        if (on_recall) on_recall(requests[i], results[i]);
    } else {
      places.push_back(i);
      unknown.push_back(requests[i]);
    }
  }
  if (unknown.empty()) return results;

  auto fresh = call(unknown);
  std::vector<Digest> fresh_keys;
  std::vector<Reading> stored;
  for (std::size_t i = 0; i < places.size(); ++i) {
    fresh_keys.push_back(keys[places[i]]);
    stored.push_back(packed(fresh[i]));
    results[places[i]] = std::move(fresh[i]);
  }
  store_.save(task, fresh_keys, stored);
  return results;
}

std::vector<Generation> RememberingModel::generate(std::span<const GenerateRequest> requests,
                                                   Control& control) {
  return remembered<Generation>(
      requests, [&](const auto& unknown) { return model_.generate(unknown, control); });
}

std::vector<Scores> RememberingModel::score(std::span<const ScoreRequest> requests,
                                            Control& control) {
  return remembered<Scores>(requests,
                            [&](const auto& unknown) { return model_.score(unknown, control); });
}

}  // namespace rowsight

#include "model/endpoint.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/endpoint/server_pool.h"
#include "model/vision.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t texts_per_embedding_request = 64;
/// Room for the white space and emphasis that a model may put before a short answer.
constexpr int lead_in_tokens = 16;

Generation generate_one(Server& server, const GenerateRequest& request, std::string_view picture,
                        const Control& control) {
  auto reply = server.chat(request, false, control, picture);
  Generation result{
      .text = std::move(reply.text), .truncated = reply.truncated, .tokens = reply.usage};
  const auto written = result.text.size();
  for (const auto& stop : request.stop)
    if (const auto at = result.text.find(stop); !stop.empty() && at != std::string::npos)
      result.text.resize(at);
  const bool stopped = result.text.size() < written;
  result.truncated &= !stopped;

  if (!reply.tokens.empty()) result.logprob = 0;
  std::size_t spelt = 0;
  for (const auto& token : reply.tokens) {
    if (stopped && spelt > result.text.size()) break;
    spelt += token.chosen.text.size();
    result.logprob += token.chosen.logprob;
  }
  return result;
}

Scores score_one(Server& server, const ScoreRequest& request, const Control& control) {
  GenerateRequest call{.prompt = request.prompt, .max_tokens = 1};
  for (const auto& continuation : request.continuations)
    call.max_tokens = std::max(call.max_tokens, estimate_tokens(trim(continuation)));
  auto reply = server.chat(call, true, control);
  Scores result{.tokens = reply.usage};
  if (undecided(reply, request.continuations)) {
    call.max_tokens += lead_in_tokens;
    reply = server.chat(call, true, control);
    result.tokens.prompt += reply.usage.prompt;
    result.tokens.generated += reply.usage.generated;
  }
  result.logprobs = match_continuations(reply, request.continuations);
  if (std::ranges::none_of(result.logprobs, [](double value) { return std::isfinite(value); }))
    throw Fault(Fault::Kind::request, "gave none of the answers that it was asked to choose from");
  return result;
}

class EndpointModel : public Model, public VisionModel {
 public:
  EndpointModel(const ModelOptions& options, const Control& control) : servers_(options, control) {
    std::set<std::string> addresses;
    for (const auto& address : options.endpoints) addresses.insert(endpoint_url(address).shown());
    identity_ =
        fmt::format("{}\n{}\n{}", servers_.model().id, servers_.model().build, options.thinking);
    for (const auto& address : addresses) identity_ += "\n" + address;
    identity_ = sha256(identity_);
  }

  std::string name() override { return servers_.model().id; }
  std::string identity() override { return identity_; }
  int context_tokens() override { return servers_.model().context; }
  int count_tokens(const std::string& text) override { return estimate_tokens(text); }
  bool scores_any_text() override { return false; }

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override {
    return replies(requests, {}, control);
  }

  Generation look(std::string_view picture, const GenerateRequest& request,
                  Control& control) override {
    return replies({&request, 1}, picture, control).at(0);
  }

  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override {
    return each<Scores>(requests, score_one, control);
  }

  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override {
    constexpr auto size = texts_per_embedding_request;
    std::vector<std::vector<float>> vectors(texts.size());
    const auto embed_group = [&](Server& server, std::size_t group) {
      const auto rest = texts.subspan(group * size);
      std::ranges::move(server.embed(rest.first(std::min(size, rest.size())), control),
                        &vectors[group * size]);
    };
    for (const auto& error : servers_.run((texts.size() + size - 1) / size, embed_group, control))
      if (!error.empty()) throw Error(error);
    return vectors;
  }

 private:
  template <typename Result, typename Request, typename Ask>
  std::vector<Result> each(std::span<const Request> requests, Ask ask, const Control& control) {
    std::vector<Result> results(requests.size());
    auto errors = servers_.run(
        requests.size(),
        [&](Server& server, std::size_t i) { results[i] = ask(server, requests[i], control); },
        control);
    for (std::size_t i = 0; i < results.size(); ++i) results[i].error = std::move(errors[i]);
    return results;
  }

  std::vector<Generation> replies(std::span<const GenerateRequest> requests,
                                  std::string_view picture, const Control& control) {
    const auto ask = [&](Server& server, const GenerateRequest& request, const Control& /*same*/) {
      return generate_one(server, request, picture, control);
    };
    return each<Generation>(requests, ask, control);
  }

  ServerPool servers_;
  std::string identity_;
};

}  // namespace

std::shared_ptr<Model> open_endpoints(const ModelOptions& options, const Control& control) {
  return std::make_shared<EndpointModel>(options, control);
}

std::shared_ptr<VisionModel> open_vision_endpoints(const ModelOptions& options,
                                                   const Control& control) {
  return std::make_shared<EndpointModel>(options, control);
}

}  // namespace rowsight

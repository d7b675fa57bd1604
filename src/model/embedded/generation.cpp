#include <limits>
#include <map>

#include "model/embedded/encoding.h"
#include "model/embedded/language_model.h"
#include "model/embedded/reply.h"

namespace rowsight::embedded {
namespace {

/// Allowed for thinking, on top of a request's own limit.
constexpr std::size_t thinking_tokens = 2048;
/// Up to this size a step costs little more than its first tokens, so drafts fill it.
constexpr std::size_t cheap_step_tokens = 32;

/// By `Job::index`, for the group at work.
using Replies = std::map<std::size_t, Reply>;

/// Reads the reply's last token and a draft. Each prediction is used for as long as the draft
/// before it was right, so the reply is the same as without a draft.
Extension next_step(Job& job, Reply& reply, std::size_t draft_tokens, std::int64_t& computed) {
  Tokens tokens{reply.tokens().back()};
  append(tokens, reply.draft(draft_tokens));
  const auto on_logits = [&reply, tokens, before = reply.tokens().size()](std::size_t index,
                                                                          const Logits& logits) {
    if (!reply.finished() && reply.tokens().size() == before + index &&
        reply.tokens().back() == tokens[index])
      reply.advance(logits);
  };
  return {&*job.sequence, tokens, &computed, 0, on_logits};
}

void write_replies(Context& context, std::span<Job* const> group, Replies& replies,
                   const Control& control) {
  std::vector<Job*> active(group.begin(), group.end());
  std::int64_t computed = 0;  // Replies report the tokens that they keep instead.
  while (true) {
    std::erase_if(active, [&](const Job* job) { return replies.at(job->index).finished(); });
    if (active.empty()) return;
    const auto share = std::max<std::size_t>(cheap_step_tokens / active.size(), 1);
    std::vector<Extension> steps;
    for (auto* job : active) {
      auto& reply = replies.at(job->index);
      job->sequence->truncate(job->tokens.size() + reply.tokens().size() - 1);
      steps.push_back(next_step(*job, reply, context.can_rewind() ? share - 1 : 0, computed));
    }
    context.extend(steps, control);
  }
}

}  // namespace

std::vector<Generation> generate(LanguageModel& model, std::span<const GenerateRequest> requests,
                                 const Control& control) {
  const auto thinks = [&](const GenerateRequest& request) {
    return model.thinking && request.prompt.reply_start.empty();
  };
  const auto layout = [&](const GenerateRequest& request) -> const ChatLayout& {
    return model.chat.layout(request.prompt.messages, thinks(request));
  };
  std::vector<Generation> results(requests.size());
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    control.throw_if_cancelled();
    const auto& request = requests[i];
    auto prompt = encode(request.prompt, layout(request), model.vocabulary);
    const auto length = prompt.tokens.size();
    const auto wanted =
        static_cast<std::size_t>(request.max_tokens) + (thinks(request) ? thinking_tokens : 0);
    if (length >= model.context_tokens)
      results[i].error = model.too_long(length + 1);
    else if (length == 0)
      results[i].error = "The prompt is empty.";
    else if (request.max_tokens <= 0)
      results[i].truncated = true;
    else
      jobs.push_back({.tokens = std::move(prompt.tokens),
                      .keep = std::move(prompt.keep),
                      .reply_cells = std::min(wanted, model.context_tokens - length),
                      .index = i});
  }

  Replies replies;
  const auto begin = [&](Job& job, const Logits& logits) {
    const auto& request = requests[job.index];
    replies
        .try_emplace(job.index, request, job.tokens, job.reply_cells, layout(request).thinking,
                     model.vocabulary)
        .first->second.advance(logits);
  };
  const auto finish = [&](Context& context, std::span<Job* const> group) {
    write_replies(context, group, replies, control);
    for (const auto* job : group) {
      results[job->index] = replies.at(job->index).result();
      results[job->index].tokens.prompt = job->computed;
    }
    replies.clear();
  };
  model.scheduler.run(jobs, {std::numeric_limits<std::size_t>::max(), begin, finish}, control);
  return results;
}

}  // namespace rowsight::embedded

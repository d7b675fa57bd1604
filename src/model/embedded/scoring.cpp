#include <list>
#include <set>
#include <stdexcept>
#include <utility>

#include "model/embedded/batch_plan.h"
#include "model/embedded/candidates.h"
#include "model/embedded/encoding.h"
#include "model/embedded/language_model.h"

namespace rowsight::embedded {
namespace {

/// With a beam, this many tokens are read between two rounds of pruning.
constexpr std::size_t wave_tokens = 64;
/// Continuations that need more cells than this take turns.
constexpr std::size_t most_reply_cells = 1024;

/// Scores the continuations of one group of prompts, wave by wave.
class Waves {
 public:
  Waves(Context& context, std::span<Job* const> jobs, std::span<Candidates> candidates)
      : context_(context) {
    for (auto* job : jobs) races_.push_back({job, &candidates[job->index]});
  }

  void run(const Control& control) {
    const auto all_sequences = context_.free_sequences();
    while (true) {
      std::erase_if(races_, [](Race& race) { return !race.release_spent_branches(); });
      if (races_.empty()) return;
      if (context_.free_sequences() <= all_sequences / 8) release_all_branches();
      const auto extensions = plan();
      if (extensions.empty() && !release_all_branches())
        throw std::logic_error("no room for a continuation");
      context_.extend(extensions, control);
    }
  }

 private:
  struct Race {
    Job* job;
    Candidates* candidates;
    std::list<Sequence> branches;  ///< The prompt with paths that earlier waves read.

    /// The sequence that holds most of the path, and how much.
    [[nodiscard]] std::pair<const Sequence*, std::size_t> source(TokenSpan path) const {
      std::pair<const Sequence*, std::size_t> best{&*job->sequence, 0};
      const auto base = job->tokens.size();
      for (const auto& branch : branches) {
        const auto common = common_length(TokenSpan(branch.tokens()).subspan(base), path);
        const bool usable = branch.context().can_rewind() || base + common == branch.size();
        if (usable && common > best.second) best = {&branch, common};
      }
      return best;
    }

    /// False if the race is over.
    bool release_spent_branches() {
      std::set<const Sequence*> needed;
      for (const auto path : candidates->frontier())
        needed.insert(source(path.first(path.size() - 1)).first);
      branches.remove_if([&](const Sequence& branch) { return !needed.contains(&branch); });
      return !needed.empty();
    }
  };

  bool release_all_branches() {
    bool any = false;
    for (auto& race : races_) any |= !std::exchange(race.branches, {}).empty();
    return any;
  }

  std::vector<Extension> plan() {
    std::vector<Extension> extensions;
    auto cells = context_.free_cells();
    for (auto& race : races_) {
      std::list<Sequence> started;
      for (const auto& path :
           race.candidates->next_wave(wave_tokens / races_.size() + 1, context_.free_sequences())) {
        const auto [source, held] = race.source(path.tokens.first(path.known - 1));
        const auto rest = path.tokens.subspan(held);
        if (rest.size() > cells) break;
        cells -= rest.size();
        extensions.push_back(
            {.sequence = &started.emplace_back(source->fork(race.job->tokens.size() + held)),
             .tokens = to_tokens(rest),
             .computed = &race.job->computed,
             .logits_from = path.known - 1 - held,
             .on_logits = [&race, path, held = held](std::size_t index, const Logits& logits) {
               race.candidates->see(path.tokens.first(held + index + 1), logits);
             }});
      }
      race.branches.splice(race.branches.end(), started);
    }
    return extensions;
  }

  Context& context_;
  std::list<Race> races_;
};

/// Tokenises each continuation together with the prompt's end, as the model would have met them
/// in training. Where the two merge, the prompt gives its last tokens up to all continuations.
std::vector<Tokens> split_off_continuations(EncodedPrompt& prompt,
                                            std::span<const std::string> texts,
                                            const Vocabulary& vocabulary) {
  const auto tail = TokenSpan(prompt.tokens).subspan(prompt.tail_start);
  auto shared = tail.size();
  std::vector<Tokens> continuations;
  for (const auto& text : texts) {
    continuations.push_back(vocabulary.plain(prompt.tail + text));
    shared = std::min(shared, common_length(tail, continuations.back()));
  }
  for (auto& tokens : continuations) tokens = to_tokens(TokenSpan(tokens).subspan(shared));
  prompt.tokens.resize(prompt.tail_start + shared);
  return continuations;
}

}  // namespace

std::vector<Scores> score(LanguageModel& model, std::span<const ScoreRequest> requests,
                          const Control& control) {
  std::vector<Scores> results(requests.size());
  std::vector<Candidates> candidates;
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    control.throw_if_cancelled();
    const auto& request = requests[i];
    auto prompt =
        encode(request.prompt, model.chat.layout(request.prompt.messages, false), model.vocabulary);
    auto continuations = split_off_continuations(prompt, request.continuations, model.vocabulary);
    std::size_t longest = 0;
    std::size_t cells = 0;  // A continuation's last token is never read.
    for (const auto& tokens : continuations) {
      longest = std::max(longest, tokens.size());
      cells += std::max<std::size_t>(tokens.size(), 1) - 1;
    }
    candidates.emplace_back(std::move(continuations), request.beam);
    if (prompt.tokens.size() + longest > model.context_tokens)
      results[i].error = model.too_long(prompt.tokens.size() + longest);
    else if (prompt.tokens.empty())
      results[i].error = "The prompt is empty.";
    else if (!request.continuations.empty())
      jobs.push_back({.tokens = std::move(prompt.tokens),
                      .keep = std::move(prompt.keep),
                      .reply_cells = std::min(cells, std::max(most_reply_cells, longest)),
                      .index = i});
  }

  const Task task{
      .group_tokens = batch_tokens * 3 / 4,
      .begin = [&](Job& job, const Logits& logits) { candidates[job.index].see({}, logits); },
      .finish =
          [&](Context& context, std::span<Job* const> group) {
            Waves(context, group, candidates).run(control);
          }};
  model.scheduler.run(jobs, task, control);
  for (const auto& job : jobs)
    results[job.index] = {.logprobs = candidates[job.index].logprobs(), .tokens = {job.computed}};
  return results;
}

}  // namespace rowsight::embedded

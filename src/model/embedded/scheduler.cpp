#include "model/embedded/scheduler.h"

#include <utility>

#include "model/embedded/batch_plan.h"

namespace rowsight::embedded {
namespace {

/// The cache grows to this size to hold more prompts at once, and beyond only for a long one.
constexpr std::size_t working_cells = 4096;
constexpr std::size_t cell_step = 512;
/// A prompt that is the beginning of another may have to compute its last token again.
constexpr std::size_t slack_cells = 1;
/// Fewer tokens than this are computed again rather than parked.
constexpr std::size_t least_parked = 8;

/// All that can be restored or shared: the last token is computed to get its prediction.
TokenSpan body(const Job& job) { return TokenSpan(job.tokens).first(job.tokens.size() - 1); }

std::size_t cells_alone(const Job& job) {
  return job.tokens.size() + job.reply_cells + slack_cells;
}

std::size_t cells_after(const Job& job, const Job* previous) {
  return cells_alone(job) - (previous != nullptr ? common_length(body(job), body(*previous)) : 0);
}

/// Where the job's stored states end. A state is copied when it is saved, so long ones are divided.
std::vector<std::size_t> stored_lengths(const Job& job, bool can_divide) {
  constexpr std::size_t longest_state = 1024;
  std::vector<std::size_t> lengths;
  std::size_t done = 0;
  for (const auto kept : job.keep)
    while (done < kept && kept < job.tokens.size()) {
      done = can_divide ? std::min(kept, done + longest_state) : kept;
      lengths.push_back(done);
    }
  return lengths;
}

}  // namespace

/// The jobs that are in the cache together.
class Scheduler::Group {
 public:
  Group(Context& context, StateStore& store, const Control& control)
      : context_(context), store_(store), control_(control) {}
  ~Group() {
    for (auto* job : jobs_) job->sequence.reset();
  }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  [[nodiscard]] std::span<Job* const> jobs() const { return jobs_; }

  /// Takes jobs from the front of `waiting`: at least one, which starts from `carried`.
  void fill(std::span<Job* const> waiting, std::optional<Sequence> carried, std::size_t tokens) {
    const auto most = (context_.free_sequences() + (carried ? 1 : 0)) / 2;
    auto first = carried ? std::move(*carried) : Sequence(context_);
    admit(*waiting.front(), std::move(first));
    for (auto* job : waiting.subspan(1)) {
      const auto& previous = *jobs_.back();
      if (jobs_.size() >= most || unread_ >= tokens) return;
      if (promised_ + cells_after(*job, &previous) > context_.free_cells()) return;
      if (!admit(*job, previous.sequence->fork(previous.sequence->reusable_for(body(*job)))))
        return;
    }
  }

  /// Arranges for the job's first `length` tokens to be parked, if enough of them are new.
  void park(Job& job, std::size_t length) {
    auto begin = job.sequence->size();
    for (const auto kept : job.keep)
      if (kept <= length) begin = std::max(begin, kept);
    if (length < begin + least_parked) return;
    marks_.push_back({&job, length, [this, begin, length](const Sequence& sequence) {
                        store_.park(sequence, begin, length);
                      }});
  }

  /// Arranges for `carried` to get what the group's last job shares with `next`.
  void carry(const Job& next, std::optional<Sequence>& carried) {
    auto& last = *jobs_.back();
    const auto length = common_length(body(last), body(next));
    if (length == 0 || (!context_.can_rewind() && length < last.sequence->size())) return;
    marks_.push_back({&last, length, [&carried, length](const Sequence& sequence) {
                        carried = sequence.fork(length);
                      }});
  }

  void read(const Task& task) {
    std::ranges::stable_sort(marks_, {}, &Mark::length);
    if (!context_.can_rewind())
      for (const auto& mark : marks_) {
        read_up_to(TokenSpan(mark.job->tokens).first(mark.length));
        mark.action(*mark.job->sequence);
      }
    std::vector<Extension> extensions;
    for (auto* job : jobs_) {
      auto& rest = extensions.emplace_back(extension(*job, job->tokens.size()));
      rest.logits_from = rest.tokens.size() - 1;
      rest.on_logits = [&task, job](std::size_t, const Logits& logits) {
        task.begin(*job, logits);
      };
    }
    context_.extend(extensions, control_);
    if (context_.can_rewind())
      for (const auto& mark : marks_) mark.action(*mark.job->sequence);
  }

 private:
  /// Something to do with the state of a job's first tokens.
  struct Mark {
    Job* job;
    std::size_t length;
    std::function<void(const Sequence&)> action;
  };

  bool admit(Job& job, Sequence sequence) {
    control_.throw_if_cancelled();
    store_.restore(sequence, body(job), job.keep);
    auto ready = sequence.size();
    if (!jobs_.empty() && jobs_.back()->sequence->state() == sequence.state())
      ready = common_length(body(job), body(*jobs_.back()));
    const auto cells = cells_alone(job) - ready;
    if (!jobs_.empty() && promised_ + cells > context_.free_cells()) return false;
    promised_ += cells;
    unread_ += job.tokens.size() - ready;
    job.sequence = std::move(sequence);
    jobs_.push_back(&job);
    mark_kept_parts(job);
    if (job.goes_on && context_.can_rewind()) park(job, job.tokens.size());
    return true;
  }

  void mark_kept_parts(Job& job) {
    std::size_t begin = 0;
    for (const auto end : job.keep) {
      if (context_.can_rewind() || end > job.sequence->size())
        marks_.push_back({&job, end, [this, &job, begin, end](const Sequence& sequence) {
                            store_.keep(sequence, begin, end, question(job));
                          }});
      begin = end;
    }
  }

  static TokenSpan question(const Job& job) {
    return TokenSpan(job.tokens).subspan(job.keep.back());
  }

  /// Advances every job as far as it agrees with `beginning`, so that they go on sharing.
  void read_up_to(TokenSpan beginning) {
    std::vector<Extension> extensions;
    for (auto* job : jobs_) {
      const auto length = common_length(body(*job), beginning);
      if (length > job->sequence->size()) extensions.push_back(extension(*job, length));
    }
    context_.extend(extensions, control_);
  }

  static Extension extension(Job& job, std::size_t length) {
    return {.sequence = &*job.sequence,
            .tokens = to_tokens(TokenSpan(job.tokens).first(length).subspan(job.sequence->size())),
            .computed = &job.computed};
  }

  Context& context_;
  StateStore& store_;
  const Control& control_;
  std::vector<Job*> jobs_;
  std::vector<Mark> marks_;
  std::size_t unread_ = 0;    ///< Prompt tokens still to be computed.
  std::size_t promised_ = 0;  ///< Free cells that the jobs will need.
};

Scheduler::Scheduler(llama_model& model, int threads, StateStore store)
    : model_(model), threads_(threads), store_(std::move(store)) {}

/// A cache costs memory and start-up time by its size, so it is only as large as calls need.
void Scheduler::make_room(std::span<Job* const> sorted) {
  std::size_t largest = 0;
  std::size_t total = 0;
  const Job* previous = nullptr;
  for (const auto* job : sorted) {
    largest = std::max(largest, cells_alone(*job));
    total += cells_after(*job, std::exchange(previous, job));
  }
  const auto limit = std::max(working_cells, largest + batch_tokens);
  const auto wanted = (std::min(total, limit) / cell_step + 1) * cell_step;
  if (context_ && context_->cells() >= wanted && context_->cells() <= 2 * limit) return;
  context_.reset();
  if (limit > working_cells) store_.drop_parked();
  context_ = std::make_unique<Context>(model_, wanted, threads_);
}

void Scheduler::run(std::span<Job> jobs, const Task& task, const Control& control) {
  if (jobs.empty()) return;
  std::vector<Job*> sorted;
  for (auto& job : jobs) sorted.push_back(&job);
  std::ranges::stable_sort(sorted, {}, &Job::tokens);
  make_room(sorted);
  for (auto& job : jobs) {
    job.goes_on = !job.keep.empty() && job.keep.back() >= job.tokens.size();
    job.keep = stored_lengths(job, context_->can_rewind());
    store_.expect(job.tokens, job.keep, context_->can_rewind());
  }

  std::optional<Sequence> carried;
  for (std::span<Job* const> waiting = sorted; !waiting.empty();) {
    Group group(*context_, store_, control);
    group.fill(waiting, std::exchange(carried, std::nullopt), task.group_tokens);
    if (waiting.size() == sorted.size())
      group.park(*sorted.front(), common_length(body(*sorted.front()), body(*sorted.back())));
    waiting = waiting.subspan(group.jobs().size());
    if (!waiting.empty()) group.carry(*waiting.front(), carried);
    group.read(task);
    task.finish(*context_, group.jobs());
  }
}

}  // namespace rowsight::embedded

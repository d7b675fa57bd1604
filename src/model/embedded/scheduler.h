#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/embedded/context.h"
#include "model/embedded/state_store.h"

namespace rowsight::embedded {

/// One request's prompt, on its way through the scheduler.
struct Job {
  Tokens tokens;
  std::vector<std::size_t> keep;  ///< Lengths of the beginnings whose state is worth storing.
  std::size_t reply_cells = 0;    ///< Cache cells needed beyond the prompt's.
  std::size_t index = 0;          ///< For the caller.

  bool goes_on = false;  ///< The last mark was at the prompt's end: a later call will add to it.
  std::int64_t computed = 0;
  std::optional<Sequence> sequence;  ///< Holds the prompt while the job's group is at work.
};

/// What to do with prompts once they are read.
struct Task {
  /// A group is closed once it has this many tokens to compute.
  std::size_t group_tokens;
  /// Gets the prediction that follows a prompt.
  std::function<void(Job&, const Logits&)> begin;
  /// Goes on from a group's prompts. Half of the context's sequences are free for it.
  std::function<void(Context&, std::span<Job* const>)> finish;
};

/// Reads any number of prompts in bounded memory: sorts them so that like ones meet, and takes
/// them in groups that fill a batch. Only the group at work is in the cache, because attention
/// slows down with every cell in use; what may be needed again goes to the store.
class Scheduler {
 public:
  Scheduler(llama_model& model, int threads, StateStore store);

  void run(std::span<Job> jobs, const Task& task, const Control& control);

 private:
  class Group;
  void make_room(std::span<Job* const> sorted);

  llama_model& model_;
  int threads_;
  StateStore store_;
  std::unique_ptr<Context> context_;
};

}  // namespace rowsight::embedded

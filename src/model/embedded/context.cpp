#include "model/embedded/context.h"

#include <ranges>
#include <unordered_set>

#include "model/embedded/batch_plan.h"

namespace rowsight::embedded {
namespace {

constexpr std::uint32_t attention_sequences = 132;
/// Each has a state of fixed size, which can be tens of megabytes.
constexpr std::uint32_t recurrent_sequences = 16;
/// One for saving and restoring, and one that a scheduler carries from group to group.
constexpr std::size_t spare_sequences = 2;

llama_context_params parameters(std::size_t cells, bool recurrent) {
  auto params = llama_context_default_params();
  params.n_ctx = static_cast<std::uint32_t>(cells);
  params.n_batch = batch_tokens;
  params.n_seq_max = recurrent ? recurrent_sequences : attention_sequences;
  params.swa_full = true;
  return params;
}

}  // namespace

Context::Context(llama_model& model, std::size_t cells, int threads)
    : cells_(cells),
      recurrent_(llama_model_is_recurrent(&model) || llama_model_is_hybrid(&model)),
      can_rewind_(!recurrent_ && llama_model_n_swa(&model) == 0),
      vocabulary_size_(
          static_cast<std::size_t>(llama_vocab_n_tokens(llama_model_get_vocab(&model)))),
      runner_(model, parameters(cells, recurrent_), threads) {
  for (std::uint32_t id = 0; id < llama_n_seq_max(runner_.context()); ++id)
    slots_.push_back({.context = this, .id = static_cast<llama_seq_id>(id)});
}

std::size_t Context::free_cells() const {
  std::unordered_set<std::uint64_t> used;
  for (const auto& slot : slots_)
    for (const auto cell : slot.cells | std::views::reverse)
      if (!used.insert(cell).second) break;  // Who shares a cell shares all before it.
  return cells_ - std::min(cells_, used.size());
}

std::size_t Context::free_sequences() const {
  const auto free =
      static_cast<std::size_t>(std::ranges::count(slots_, false, &Sequence::Slot::in_use));
  return free - std::min(free, spare_sequences);
}

void Context::extend(std::span<const Extension> extensions, const Control& control) {
  std::vector<Pending> pending;
  for (const auto& extension : extensions) pending.push_back({&extension});
  while (true) {
    std::erase_if(pending, [](const Pending& one) { return one.rest().empty(); });
    if (pending.empty()) return;
    const auto plan = plan_batch(pending, !recurrent_);
    compute(plan, control);
    record(plan);
    deliver_logits(plan);
    for (const auto& step : plan.steps) step.pending->done += step.entries.size();
  }
}

void Context::compute(const BatchPlan& plan, const Control& control) {
  const auto id = [&](std::size_t step) {
    return plan.steps[step].pending->extension->sequence->slot_->id;
  };
  runner_.start_batch();
  for (const auto& entry : plan.entries) {
    const int index =
        runner_.add(entry.token, entry.position, id(entry.steps.front()), entry.logits);
    if (!recurrent_)
      for (const auto step : std::span(entry.steps).subspan(1)) runner_.share(index, id(step));
  }
  runner_.compute(control);
  if (!recurrent_) return;
  // A recurrent state belongs to one sequence while it is computed; the others copy it afterwards.
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const auto leader = plan.entries[plan.steps[step].entries.front()].steps.front();
    if (leader == step) continue;
    llama_memory_seq_rm(memory(), id(step), -1, -1);
    llama_memory_seq_cp(memory(), id(leader), id(step), -1, -1);
  }
}

void Context::record(const BatchPlan& plan) {
  for (const auto& entry : plan.entries) {
    ++*plan.steps[entry.steps.front()].pending->extension->computed;
    for (const auto step : entry.steps) {
      auto& slot = *plan.steps[step].pending->extension->sequence->slot_;
      slot.tokens.push_back(entry.token);
      slot.cells.push_back(next_cell_);
    }
    ++next_cell_;
  }
}

void Context::deliver_logits(const BatchPlan& plan) {
  for (std::size_t i = 0; i < plan.entries.size(); ++i) {
    const auto& entry = plan.entries[i];
    if (!entry.logits) continue;
    const Logits logits(
        {llama_get_logits_ith(runner_.context(), static_cast<int>(i)), vocabulary_size_});
    for (const auto step : entry.steps) {
      const auto& [pending, entries] = plan.steps[step];
      const auto index = pending->done + entry.position - plan.entries[entries.front()].position;
      if (index >= pending->extension->logits_from) pending->extension->on_logits(index, logits);
    }
  }
}

}  // namespace rowsight::embedded

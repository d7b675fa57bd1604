#include <stdexcept>

#include "model/embedded/context.h"
#include "model/embedded/file_cache.h"

namespace rowsight::embedded {
namespace {

llama_pos position(std::size_t index) { return static_cast<llama_pos>(index); }

}  // namespace

Sequence::Sequence(Context& context) {
  const auto free = std::ranges::find(context.slots_, false, &Slot::in_use);
  if (free == context.slots_.end()) throw std::logic_error("no free sequence");
  free->in_use = true;
  slot_.reset(&*free);
}

void Sequence::Release::operator()(Slot* slot) const {
  llama_memory_seq_rm(slot->context->memory(), slot->id, -1, -1);
  slot->tokens.clear();
  slot->cells.clear();
  slot->in_use = false;
}

std::size_t Sequence::reusable_for(TokenSpan wanted) const {
  const auto common = common_length(tokens(), wanted);
  return common == size() || slot_->context->can_rewind() ? common : 0;
}

/// A scratch sequence that holds the cells, but knows nothing of them.
Sequence Sequence::part(std::size_t begin, std::size_t end) const {
  Sequence copy(*slot_->context);
  const bool whole = begin == 0 && end == size();
  if (begin < end)
    llama_memory_seq_cp(slot_->context->memory(), slot_->id, copy.slot_->id,
                        whole ? -1 : position(begin), whole ? -1 : position(end));
  return copy;
}

Sequence Sequence::fork(std::size_t length) const {
  auto copy = part(0, length);
  copy.slot_->tokens = to_tokens(TokenSpan(tokens()).first(length));
  copy.slot_->cells.assign(slot_->cells.begin(), slot_->cells.begin() + position(length));
  return copy;
}

void Sequence::truncate(std::size_t length) {
  if (length >= size()) return;
  if (!llama_memory_seq_rm(slot_->context->memory(), slot_->id, position(length), -1))
    throw std::logic_error("this model's state cannot be rewound");
  slot_->tokens.resize(length);
  slot_->cells.resize(length);
}

std::size_t Sequence::saved_size(std::size_t begin, std::size_t end) const {
  return llama_state_seq_get_size(slot_->context->runner_.context(), part(begin, end).slot_->id);
}

std::string Sequence::save(std::size_t begin, std::size_t end) const {
  std::string saved(saved_size(begin, end) + FileCache::seal_bytes, '\0');
  saved.resize(llama_state_seq_get_data(slot_->context->runner_.context(),
                                        reinterpret_cast<std::uint8_t*>(saved.data()), saved.size(),
                                        part(begin, end).slot_->id));
  return saved;
}

bool Sequence::restore(std::string_view saved, TokenSpan wanted) {
  auto& context = *slot_->context;
  Sequence loaded(context);
  if (llama_state_seq_set_data(context.runner_.context(),
                               reinterpret_cast<const std::uint8_t*>(saved.data()), saved.size(),
                               loaded.slot_->id) == 0)
    return false;
  if (context.can_rewind())
    llama_memory_seq_cp(context.memory(), loaded.slot_->id, slot_->id, position(size()),
                        position(wanted.size()));
  else
    std::swap(slot_, loaded.slot_);
  slot_->tokens = to_tokens(wanted);
  while (slot_->cells.size() < wanted.size()) slot_->cells.push_back(context.next_cell_++);
  return true;
}

}  // namespace rowsight::embedded

// Which condition or field a follow-up's words name, given the query before it.
#pragma once

#include <functional>

#include "methods/follow_up/request.h"

namespace rowsight::follow_up {

/// The condition that accounts for most of the `free` words; null if none does.
const Condition* best_condition(const Grounding& grounding, const WordSet& free,
                                const Outline& last, Choices& choices);

struct Named {
  const Field* field = nullptr;
  WordSet words;
};

/// The field that the run of `free` words from `begin` names best.
Named field_at(const Grounding& grounding, std::size_t begin, const WordSet& free,
               const Outline& last, Choices& choices);

}  // namespace rowsight::follow_up

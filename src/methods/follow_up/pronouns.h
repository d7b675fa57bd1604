#pragma once

#include "methods/follow_up/cues.h"
#include "methods/follow_up/request.h"

namespace rowsight::follow_up {

struct Reference {
  Pronoun pronoun = Pronoun::none;
  WordSet words;
  bool has_noun = false;  ///< "That city", "those rows".
};

/// The first words that point to something outside the question. "Their" in "Which customers
/// changed their plan?" and "there" in "How many are there?" do not.
Reference find_reference(const Grounding& grounding, const Cues& cues);

}  // namespace rowsight::follow_up

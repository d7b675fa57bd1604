#pragma once

#include "methods/follow_up/cues.h"
#include "methods/follow_up/request.h"

namespace rowsight::follow_up {

/// What a follow-up's wording shows beyond the parts of its `Request`.
struct Signs {
  std::size_t start = 0;  ///< The first word after those that open it.
  bool swaps = false;     ///< "What about", "instead".
  bool joined = false;    ///< "And", "only".
  bool asks = false;      ///< It has a question word of its own, or opens with a verb.
  std::string pronoun;
  bool measures_by = false;  ///< The measure follows "by", as in "top 3 by price".
  bool says_rows = false;
  bool repeats = false;  ///< It has words of the first question that name no column.

  /// Whether it opens as the rest of a sentence would: "for members", "when it rains".
  [[nodiscard]] bool goes_on(const Cues& cues) const {
    return !asks && (cues.at(start, "preposition") || cues.at(start, "fragment"));
  }
};

/// Decides whether the request changes the last query, asks about its rows or is a fresh question,
/// and notes in it how sure that is.
Link link_of(Request& request, const Signs& signs, const Grounding& grounding, const Cues& cues,
             const Outline& last);

}  // namespace rowsight::follow_up

// The cost of the words that a plan does not explain.

#include <algorithm>

#include "planner/rank/plan_scorer.h"

namespace rowsight {

void PlanScorer::score_unread(std::size_t word, double open) {
  const auto& words = question_.words;
  const auto kind = grounding_.uses[word].kind;
  const bool vague = kind == "other" || kind == "fragment" || kind == "synonym" || kind == "part";
  card_.add({"unread", kind, question_.head[word] ? "head" : ""}, open);
  if (kind == "light") card_.add({"unread said", words[word].stem}, open);
  if (!vague || question_.head[word]) return;
  const auto& in_text = grounding_.mention(*grounding_.fields.back()->parts[0]).strength;
  card_.add(
      {"unread though the model finds it telling"},
      open * (grounding_.uses[word].absent + (in_text.contains(word) ? in_text.at(word) : 0)));
  const auto& text = words[word].text;
  const auto* form = text.ends_with("ed")    ? "ed"
                     : text.ends_with("ing") ? "ing"
                     : text.ends_with("ly")  ? "ly"
                                             : "plain";
  const bool last = word + 1 == words.size();
  const auto after = word > 0 && is_function_word(words[word - 1])
                         ? std::string_view(words[word - 1].text)
                     : word > 0 && coverage_[word - 1] == 0 ? "open word"
                                                            : "word";
  card_.add({"unread form", form,
             last                                ? "last"
             : coverage_[word + 1] > 0           ? "before known"
             : is_function_word(words[word + 1]) ? "before function"
                                                 : "before open"},
            open);
  card_.add({"unread after", after}, open);
}

bool PlanScorer::has_victor() const {
  return std::ranges::any_of(grounding_.made_fields, [](const Field& field) {
    return field.derivation == "winner" || field.derivation == "loser";
  });
}

void PlanScorer::score_leftovers() {
  const bool reads = plan_.reads_text();
  const std::string_view fate = reads ? "read" : "left";
  const bool counts = plan_.aggregate == Aggregate::count ||
                      (plan_.aggregate == Aggregate::share && plan_.measure == nullptr);
  for (std::size_t i = 0; i < question_.words.size(); ++i) {
    const auto& use = grounding_.uses[i];
    if (counts) coverage_[i] = std::max(coverage_[i], use.names_rows);
    const double open = 1 - coverage_[i];
    if (open <= 0 || use.kind == "function") continue;
    if (use.kind != "cue") {
      const bool for_text = reads && use.in_text && use.kind != "number";
      if (for_text)
        card_.add({"read in text", use.kind, question_.capitalised(i) ? "name" : ""}, open);
      else
        card_.add({fate, use.kind}, open);
      if (question_.claim) card_.add({"claim leaves", use.kind}, open);
      if (offers_text_ && !reads) score_unread(i, open);
      if (question_.head[i] && !reads)
        card_.add({"left head", use.kind, counts ? "counted" : shape_}, open);
    } else if (const auto* cue = question_.cue_at(i); cue->begin == i) {
      card_.add({fate, "cue"}, open);
      card_.add({fate, "cue", cue->classes.front()}, open);
      if (!reads && leaves_group(*cue, coverage_, grounding_)) card_.add({"left group"}, open);
      if (cue->is("outcome") && has_victor()) card_.add({"left outcome of a contest"}, open);
      if (offers_text_ && !reads) card_.add({"unread cue", cue->classes.front()}, open);
      if (!reads) card_.add({"left said", cue->text}, open);
      if (!reads) card_.add({"left cue in", cue->classes.front(), shape_, aggregate_}, open);
    }
  }
}

bool leaves_group(const Cue& cue, const Coverage& coverage, const Grounding& grounding) {
  const auto names_next = [&](const Field* field) {
    return field->kind == Kind::text && !field->identifier() &&
           grounding.mention(*field).words[cue.end];
  };
  return (cue.text == "each" || cue.text == "per" || cue.text == "by") &&
         cue.end < grounding.question.words.size() && coverage[cue.end] == 0 &&
         std::ranges::any_of(grounding.fields, names_next);
}

double condition_gain(const Condition& condition, const Grounding& grounding,
                      const Weights& weights) {
  Scorecard card(weights);
  card.add(condition.features);
  card.add({"condition", condition.kind});
  for (std::size_t i = 0; i < grounding.uses.size(); ++i) {
    if (!condition.words[i]) continue;
    card.add({"left", grounding.uses[i].kind}, -condition.strength);
    if (const auto* cue = grounding.question.cue_at(i); cue != nullptr && cue->begin == i) {
      card.add({"left", "cue", cue->classes.front()}, -1);
      card.add({"left said", cue->text}, -1);
    }
  }
  return card.total();
}

}  // namespace rowsight

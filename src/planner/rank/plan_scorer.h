#pragma once

#include <string_view>
#include <vector>

#include "planner/rank/features.h"

namespace rowsight {

/// The body of `score_plan`. Each group of features has a file of its own.
class PlanScorer {
 public:
  PlanScorer(const Plan& plan, const Grounding& grounding, Scorecard& card)
      : plan_(plan),
        grounding_(grounding),
        question_(grounding.question),
        card_(card),
        shape_(shape_name(plan.shape)),
        aggregate_(aggregate_name(plan.aggregate)) {}

  Coverage run();

 private:
  static std::string_view type_of(const Field& field);

  // form.cpp
  void cover(const WordSet& words, double strength);
  /// The cue or function word that stands before a word, passing over articles.
  [[nodiscard]] std::string_view lead_in(std::size_t word) const;
  /// As in "which firm", and not in "what is the fee".
  [[nodiscard]] bool head_follows_which() const;
  void score_form();
  /// "How many suppliers" counts a column's values, not the rows.
  void score_counted_noun();
  void score_condition(const Condition& condition);
  void score_table();

  // fields.cpp
  void score_field(std::string_view role, const Field* field);
  void score_pair(const Field& field);
  [[nodiscard]] const Field* first_date() const;
  void score_read_field(std::string_view role, const Field& field);
  void score_target(const Field& field, bool named);
  /// What a field's own name says about a use that the question does not spell out.
  void score_unnamed(std::string_view role, const Field& field, std::string_view use);

  // operations.cpp
  /// Lets an operation explain the cues that call for it, and notes if there are none.
  void need(std::string_view operation, const std::vector<std::string_view>& classes);
  void score_operations();
  void score_direction();
  void score_contrast();

  // text.cpp
  /// Whether the plan reads the text when, and as, the text's use of the question's words suggests.
  void score_text_use();
  void score_count_by_reading();
  void score_condition_beside_text(const Condition& condition);

  // leftovers.cpp
  /// A word that a free-text column might explain, in a plan that reads none. Nouns after "with"
  /// or "about" usually matter, and verbs in mid-sentence often do not.
  void score_unread(std::size_t word, double open);
  [[nodiscard]] bool has_victor() const;
  void score_leftovers();

  const Plan& plan_;
  const Grounding& grounding_;
  const Question& question_;
  Scorecard& card_;
  std::string_view shape_;
  std::string_view aggregate_;
  bool offers_text_ = grounding_.fields.back()->read();
  Coverage coverage_{};
  WordSet covered_;  ///< Words that have a part of the plan to stand for.
  WordSet taken_;    ///< Those of them that conditions and ranks took.
};

}  // namespace rowsight

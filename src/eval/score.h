#pragma once

#include <string>
#include <vector>

#include "rowsight/answer.h"

namespace rowsight {

/// The right answer to a question, and the rule by which a reply is compared with it.
struct Gold {
  /// "wikitq", "tabfact", "hitab", "tablebench-em", "tablebench-em10", "tablebench-rouge",
  /// "rows" (a whole result) or "spellings" (any one of several).
  std::string scorer;
  bool answerable = true;
  /// The expected result for "rows"; for the others, one item or spelling a row.
  std::vector<std::vector<Value>> rows;
  bool ordered = false;                ///< For "rows".
  std::vector<std::string> canonical;  ///< For "wikitq": each item as a number or date.
};

/// From 0 to 1, and nothing between except for "tablebench-rouge". An unsure best guess counts as
/// the answer; an unanswerable question is got right by any reply not marked as answered.
double score(const Gold& gold, const Answer& answer);
/// The score of an answered reply with this result.
double score(const Gold& gold, const Rows& result);

/// Text measures from 0 to 1, each against the gold spelling that suits it best.
struct Overlap {
  double exact = 0;
  double bleu = 0;
  double rouge_l = 0;
};
Overlap overlap(const Gold& gold, const Answer& answer);

/// A cell as scorers see it: booleans are "yes" and "no", and numbers have no trailing zeros.
std::string scored_text(const Value& cell);
/// What the text measures and the judge take as the reply; empty if it declines.
std::string predicted_text(const Gold& gold, const Answer& answer);
/// The gold answer on one line, for people.
std::string gold_text(const Gold& gold);

}  // namespace rowsight

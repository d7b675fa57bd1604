#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/answer.h"

namespace rowsight::authoring {

enum class Sort : std::uint8_t { symbolic, single_row, multi_row, unanswerable };
inline constexpr std::array sorts = {Sort::symbolic, Sort::single_row, Sort::multi_row,
                                     Sort::unanswerable};
/// As a line's "kind".
std::string sort_name(Sort sort);

/// RUST-BENCH's, in its order.
inline constexpr std::array<std::string_view, 14> reasoning_types = {
    "filtering", "temporal",     "logical", "numerical", "multi-hop",   "aggregation", "comparison",
    "implicit",  "unanswerable", "ranking", "causal",    "commonsense", "spatial",     "negative"};

/// What the rows are called.
struct Noun {
  std::string one = "record";
  std::string several = "records";
};

struct Question {
  Sort sort = Sort::symbolic;
  std::string table;
  std::string text;
  std::vector<std::vector<Value>> expect;
  std::string sql;
  std::string family;  ///< Of its template; for an unanswerable one, why it is.
  std::string explanation;
  std::vector<Evidence> evidence;
  std::set<std::string> types;
  /// The fields of its line that the model wrote, wholly or in part.
  std::vector<std::string> model_labelled;
  /// The question to the first evidence's cell that it rests on, and the answer there.
  std::string fact_question;
  std::string fact_answer;
};

/// One line of questions.jsonl, without its ending.
std::string line_of(const Question& question, const std::string& model);

/// The questions so far, and what became of the others.
class Pool {
 public:
  /// Keeps the question unless a kept one is nearly the same. Returns whether it did.
  bool offer(Question question);
  [[nodiscard]] bool has_like(const Question& question) const;
  /// Counts one that a filter turned down. `stage` is a row of the statistics.
  void discard(const std::string& stage, const std::string& why) { ++discards_[stage][why]; }
  void pass(const std::string& stage) { ++passes_[stage]; }

  [[nodiscard]] const std::vector<Question>& questions() const { return questions_; }
  [[nodiscard]] std::size_t count(Sort sort) const;
  [[nodiscard]] const auto& discards() const { return discards_; }
  [[nodiscard]] const auto& passes() const { return passes_; }

 private:
  std::vector<Question> questions_;
  std::vector<std::set<std::string>> stems_;  ///< Of each question.
  std::map<std::string, std::map<std::string, int>> discards_;
  std::map<std::string, int> passes_;
};

/// The stems of the words that are not function words.
std::set<std::string> content_of(std::string_view text);

}  // namespace rowsight::authoring

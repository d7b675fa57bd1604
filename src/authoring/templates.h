#pragma once

#include "authoring/dice.h"
#include "authoring/question.h"
#include "authoring/sample.h"

namespace rowsight::authoring {

struct Template {
  std::string family;
  std::set<std::string> types;
  std::string sql;
  std::string wording;

  [[nodiscard]] bool answerable() const { return !types.contains("unanswerable"); }
};

/// Those of templates.tsv.
const std::vector<Template>& templates();

/// A column or a value that a question names.
struct Term {
  std::vector<std::string> spellings;  ///< The first is the question's own.
  bool is_value = false;
  /// A column's name is, when it alone has values in the question and they occur in no other
  /// column.
  bool optional = false;
};

/// A question in its template's words.
struct Draft {
  Question question;
  std::vector<Term> terms;
  std::string fault;  ///< Why it cannot be used, such as a tie; else empty.
};

/// Fills the template at random and runs it. Nothing if the table lacks the columns for it.
std::optional<Draft> fill(const Template& pattern, const Sample& sample, const Noun& noun,
                          Dice& dice);

}  // namespace rowsight::authoring

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "methods/open/kinds.h"
#include "planner/ground/grounding.h"

namespace rowsight {

using FieldTest = std::function<bool(const Field&)>;

/// What the rest of an open question says about columns and rows: "sales" and "in the North".
class Scope {
 public:
  /// `linking` lets the model say what the words mean that no spelling matches.
  Scope(MethodContext& context, const std::string& text, bool linking = false);
  explicit Scope(const OpenQuestion& asked, bool linking = false);

  [[nodiscard]] const Grounding& grounding() const { return *grounding_; }
  [[nodiscard]] const Question& question() const { return grounding_->question; }
  [[nodiscard]] const std::vector<const Condition*>& conditions() const { return conditions_; }

  /// The fields that pass the test and are named outside the conditions, the best named first.
  [[nodiscard]] std::vector<const Field*> named(const FieldTest& test) const;
  /// The best named of those, whose words then count as used. Null if there is none.
  const Field* take(const FieldTest& test);
  /// The same, or else the first that passes, looking in `table()` first.
  const Field* take_or_find(const FieldTest& test);
  /// Adds a condition that is not among the grounding's.
  void narrow(Condition condition);
  void use(const WordSet& words) { used_ |= words; }
  /// Frees the words that were taken for conditions.
  void drop_conditions();
  /// The words that mean something and have not been used.
  [[nodiscard]] WordSet unused() const;

  /// The table of the first field taken; until then, the one that the question names or the first.
  [[nodiscard]] std::size_t table() const { return table_; }
  [[nodiscard]] const TableDescription& description() const;
  /// "FROM .. WHERE ..", with the question's conditions and then `tests`.
  [[nodiscard]] std::string from(const std::vector<std::string>& tests = {}) const;
  /// ", where Region is North"; empty if there are no conditions.
  [[nodiscard]] std::string where_reading() const;

  /// Runs a query for its rows alone.
  [[nodiscard]] Rows rows(const std::string& sql) const;
  /// Runs the answer's query. The answer is unsure if words went unused or were guessed at.
  [[nodiscard]] Answer answer(const std::string& sql, std::string reading) const;

 private:
  void choose_conditions();
  /// The condition as a test of the table's rows; empty if no key leads to it.
  [[nodiscard]] std::string test_of(const Condition& condition) const;
  /// How surely, and with how many words not yet used, the question names the field.
  [[nodiscard]] double strength_of(const Field& field) const;
  const Field* settle_on(const Field* field);

  MethodContext& context_;
  std::unique_ptr<Grounding> grounding_;
  std::vector<const Condition*> conditions_;
  WordSet used_ = 1;   ///< The first word is not the user's.
  std::string guess_;  ///< Says which column was taken on weak grounds.
  std::size_t table_ = 0;
  bool table_settled_ = false;
};

/// Whether the field is a quantity times a cost, in a table that also has a price to use instead.
bool is_lesser_product(const Field& field, const Profile& profile);

/// Whether the column holds people's writing, however short.
bool is_writing(const Field& field);

Answer unanswerable(std::string why);
/// Marks the answer as a best guess, for the given reason.
void doubt(Answer& answer, std::string why);

}  // namespace rowsight

// Reads and mends the text of queries that a model wrote, which may not even parse.
#pragma once

#include "methods/papers/parts/tables.h"

namespace rowsight::papers {

struct SqlToken {
  enum class Kind : std::uint8_t { word, string, name, symbol };
  Kind kind = Kind::symbol;
  std::string text;  ///< A word in lower case; a string or quoted name without its quotes.
  std::size_t begin = 0;
  std::size_t end = 0;
  int depth = 0;  ///< How many brackets are open around it.

  /// Whether it is this keyword or symbol.
  [[nodiscard]] bool is(std::string_view wanted) const {
    return (kind == Kind::word || kind == Kind::symbol) && text == wanted;
  }
  /// `list` has a space before and after each of its keywords and symbols.
  [[nodiscard]] bool is_one_of(std::string_view list) const;
};

/// Without comments.
std::vector<SqlToken> sql_tokens(std::string_view sql);
/// The statements between semicolons.
Texts sql_statements(std::string_view sql);

/// Quotes the names that stand bare, in backticks, or with underscores for their spaces.
std::string repair_names(std::string_view sql, const Texts& header);
/// The most similar candidate, if it scores 70 of 100 and the numbers in one of the two are all
/// in the other.
std::optional<std::string> closest(const std::string& text, const Texts& candidates);
/// Binder's repair: `repair_names`, then the closest cell in place of each compared literal.
std::string repair(std::string_view sql, const Grid& table);

/// A call of a model function, within the tokens of its query.
struct FunctionCall {
  std::string sql;
  std::vector<SqlToken> tokens;
  std::size_t first = 0;  ///< The function's name.
  std::size_t last = 0;   ///< Its closing bracket.
  Texts arguments;

  [[nodiscard]] const std::string& name() const { return tokens[first].text; }
  /// The token that far before or after the call; an empty one beyond the query's ends.
  [[nodiscard]] SqlToken before(std::size_t distance) const;
  [[nodiscard]] SqlToken after(std::size_t distance) const;
  /// The query's text from token `from` up to token `to`, which is left out.
  [[nodiscard]] std::string text(std::size_t from, std::size_t to) const;
  /// The query with `replacement` in place of the call.
  [[nodiscard]] std::string replaced(const std::string& replacement) const;
};

/// The call of one of `names` (as for `is_one_of`) within most brackets; the first of equals.
std::optional<FunctionCall> deepest_call(const std::string& sql, std::string_view names);

}  // namespace rowsight::papers

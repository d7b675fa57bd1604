// Looks into SQL as text, so that what a follow-up leaves alone keeps its spelling.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "methods/papers/parts/sql_text.h"
#include "profile/profile.h"

namespace rowsight::follow_up {

using papers::sql_tokens;
using papers::SqlToken;

/// The tokens, with CASE and END counted as brackets.
std::vector<SqlToken> nested_tokens(std::string_view sql);
/// On one line, without comments or a final semicolon.
std::string tidy(std::string_view sql);
/// The pieces between a keyword or symbol that stands outside all brackets.
std::vector<std::string> cut(std::string_view sql, std::string_view separator);
/// The tests that AND joins.
std::vector<std::string> tests_in(std::string_view condition);
/// The conditions of its FILTER clauses.
std::vector<std::string> filters_in(std::string_view sql);
std::set<std::string> strings_in(std::string_view sql);
/// Whether it has one of the keywords or symbols, which are listed with spaces around each.
bool has_token(std::string_view sql, std::string_view list);
bool reads_text(std::string_view sql);

struct Call {
  std::string name;
  std::string argument;
};
/// Nothing unless the text is one call and no more.
std::optional<Call> as_call(std::string_view sql);

/// The names, in lower case, of the loaded columns that it uses.
std::set<std::string> columns_in(std::string_view sql, const Profile& profile);
/// The column that the text names and no more; null if it is anything else.
const Field* as_column(std::string_view sql, const Profile& profile);

}  // namespace rowsight::follow_up

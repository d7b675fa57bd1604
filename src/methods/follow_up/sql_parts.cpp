#include "methods/follow_up/sql_parts.h"

#include <algorithm>

#include "util/text.h"

namespace rowsight::follow_up {
namespace {

/// The index of the bracket that closes the one at `open`, or the size if none does.
std::size_t closing(const std::vector<SqlToken>& tokens, std::size_t open) {
  int depth = 0;
  for (auto at = open; at < tokens.size(); ++at) {
    depth += static_cast<int>(tokens[at].is("(")) - static_cast<int>(tokens[at].is(")"));
    if (depth == 0) return at;
  }
  return tokens.size();
}

std::string between(std::string_view sql, std::size_t begin, std::size_t end) {
  return std::string(trim(sql.substr(begin, end - begin)));
}

}  // namespace

std::vector<SqlToken> nested_tokens(std::string_view sql) {
  auto tokens = sql_tokens(sql);
  int depth = 0;
  for (auto& token : tokens) {
    if (token.is_one_of(" ) ] } end ")) --depth;
    token.depth = depth;
    if (token.is_one_of(" ( [ { case ")) ++depth;
  }
  return tokens;
}

std::string tidy(std::string_view sql) {
  std::string text;
  std::size_t end = 0;
  for (const auto& token : sql_tokens(sql)) {
    if (token.is(";")) break;
    if (!text.empty() && token.begin > end) text += ' ';
    text += sql.substr(token.begin, token.end - token.begin);
    end = token.end;
  }
  return text;
}

std::vector<std::string> cut(std::string_view sql, std::string_view separator) {
  std::vector<std::string> pieces;
  std::size_t begin = 0;
  bool in_range = false;
  for (const auto& token : nested_tokens(sql)) {
    if (token.depth > 0) continue;
    const bool ends_range = in_range && token.is("and");
    in_range = token.is("between") || (in_range && !ends_range);
    if (ends_range || !token.is(separator)) continue;
    pieces.push_back(between(sql, begin, token.begin));
    begin = token.end;
  }
  if (!trim(sql).empty()) pieces.push_back(between(sql, begin, sql.size()));
  return pieces;
}

std::vector<std::string> tests_in(std::string_view condition) {
  if (cut(condition, "or").size() > 1) return {"(" + std::string(condition) + ")"};
  return cut(condition, "and");
}

std::vector<std::string> filters_in(std::string_view sql) {
  std::vector<std::string> filters;
  const auto tokens = sql_tokens(sql);
  for (std::size_t at = 0; at + 3 < tokens.size(); ++at) {
    if (!tokens[at].is("filter") || !tokens[at + 1].is("(")) continue;
    const auto end = closing(tokens, at + 1);
    if (end < tokens.size())
      filters.push_back(
          between(sql, tokens[at + (tokens[at + 2].is("where") ? 2 : 1)].end, tokens[end].begin));
  }
  return filters;
}

std::set<std::string> strings_in(std::string_view sql) {
  std::set<std::string> strings;
  for (const auto& token : sql_tokens(sql))
    if (token.kind == SqlToken::Kind::string) strings.insert(token.text);
  return strings;
}

bool has_token(std::string_view sql, std::string_view list) {
  return std::ranges::any_of(sql_tokens(sql),
                             [&](const SqlToken& token) { return token.is_one_of(list); });
}

bool reads_text(std::string_view sql) {
  return has_token(sql, " ai_filter ai_extract ai_number ai_classify ai_score ai_summarize ");
}

std::optional<Call> as_call(std::string_view sql) {
  const auto tokens = sql_tokens(sql);
  if (tokens.size() < 3 || !tokens[1].is("(") || closing(tokens, 1) != tokens.size() - 1)
    return std::nullopt;
  return Call{tokens[0].text, between(sql, tokens[1].end, tokens.back().begin)};
}

std::set<std::string> columns_in(std::string_view sql, const Profile& profile) {
  std::set<std::string> names;
  const auto tokens = sql_tokens(sql);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool is_other = at + 1 < tokens.size() && tokens[at + 1].is_one_of(" ( . ");
    const bool is_type = at > 0 && tokens[at - 1].is(":");
    if (tokens[at].kind == SqlToken::Kind::string || is_other || is_type) continue;
    const auto name = ascii_lower(tokens[at].text);
    if (std::ranges::any_of(profile.fields, [&](const Field& field) {
          return ascii_lower(field.column->column.name) == name;
        }))
      names.insert(name);
  }
  return names;
}

const Field* as_column(std::string_view sql, const Profile& profile) {
  const auto wanted = ascii_lower(sql);
  for (const auto& field : profile.fields) {
    const auto name = ascii_lower(field.sql);
    if (field.plain() && (wanted == name || wanted == '"' + name + '"')) return &field;
  }
  return nullptr;
}

}  // namespace rowsight::follow_up

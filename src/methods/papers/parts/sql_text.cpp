#include "methods/papers/parts/sql_text.h"

#include <cctype>

#include "table/database.h"
#include "util/number.h"
#include "util/text.h"

namespace rowsight::papers {
namespace {

using Kind = SqlToken::Kind;

bool is_word(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

SqlToken token_at(std::string_view sql, std::size_t begin) {
  SqlToken token{.begin = begin, .end = begin + 1};
  auto& end = token.end;
  const char first = sql[begin];
  if (first == '\'' || first == '"' || first == '`') {
    token.kind = first == '\'' ? Kind::string : Kind::name;
    while (end < sql.size()) {
      const char c = sql[end++];
      if (c == first && (end == sql.size() || sql[end] != first)) break;
      if (c == first) ++end;
      token.text += c;
    }
    return token;
  }
  const auto compares = [](char c) { return c == '<' || c == '>' || c == '=' || c == '!'; };
  if (is_word(first)) token.kind = Kind::word;
  while (end < sql.size() &&
         (is_word(first) ? is_word(sql[end]) : compares(first) && compares(sql[end])))
    ++end;
  token.text = ascii_lower(sql.substr(begin, end - begin));
  return token;
}

std::string underscored(const std::string& name) {
  std::string plain;
  for (const char c : ascii_lower(name))
    if (is_word(c) || !(plain.empty() || plain.ends_with('_'))) plain += is_word(c) ? c : '_';
  if (plain.ends_with('_')) plain.pop_back();
  return plain;
}

/// How much of the text spells the name without quotes. Names of one word are left alone, since
/// they may be keywords or numbers.
std::size_t bare_length(std::string_view text, const std::string& name) {
  const auto plain = underscored(name);
  if (!mentions(plain, "_") || plain.find_first_not_of("0123456789_") == std::string::npos)
    return 0;
  for (const auto& spelling : {ascii_lower(name), plain}) {
    const auto size = spelling.size();
    if (ascii_lower(text.substr(0, size)) == spelling &&
        (size == text.size() || !is_word(text[size])))
      return size;
  }
  return 0;
}

bool numbers_within(const std::string& some, const std::string& all) {
  const auto known = mapped(find_numbers(all), [](auto& number) { return number.value; });
  for (const auto& number : find_numbers(some))
    if (!has(known, number.value)) return false;
  return true;
}

/// Whether a column is tested against the literal, alone or in a list.
bool is_compared(const std::vector<SqlToken>& tokens, std::size_t at) {
  while (at >= 2 && tokens[at - 1].is(",") && tokens[at - 2].kind == Kind::string) at -= 2;
  if (at >= 2 && tokens[at - 1].is("(") && tokens[at - 2].is("in")) --at;
  return at >= 2 && tokens[at - 1].is_one_of(" = == <> != in like ilike ") &&
         !tokens[at - 2].is(")");
}

}  // namespace

bool SqlToken::is_one_of(std::string_view list) const {
  return is(text) && mentions(list, concat(" ", text, " "));
}

std::vector<SqlToken> sql_tokens(std::string_view sql) {
  std::vector<SqlToken> tokens;
  int depth = 0;
  for (std::size_t at = 0; (at = sql.find_first_not_of(" \t\r\n", at)) < sql.size();) {
    if (sql.substr(at, 2) == "--" || sql.substr(at, 2) == "/*") {
      const std::string_view closing = sql[at] == '-' ? "\n" : "*/";
      at = sql.find(closing, at + 2);
      if (at != std::string_view::npos) at += closing.size();
      continue;
    }
    auto& token = tokens.emplace_back(token_at(sql, at));
    if (token.is(")")) --depth;
    token.depth = depth;
    if (token.is("(")) ++depth;
    at = token.end;
  }
  return tokens;
}

Texts sql_statements(std::string_view sql) {
  Texts statements;
  std::optional<std::size_t> begin;
  for (const auto& token : sql_tokens(sql)) {
    if (!token.is(";")) {
      if (!begin) begin = token.begin;
    } else if (begin) {
      statements.emplace_back(sql.substr(*begin, token.begin - *begin));
      begin.reset();
    }
  }
  if (begin) statements.emplace_back(trim(sql.substr(*begin)));
  return statements;
}

std::string repair_names(std::string_view sql, const Texts& header) {
  const auto known = mapped(header, ascii_lower);
  std::string repaired;
  std::size_t done = 0;
  for (const auto& token : sql_tokens(sql)) {
    if (token.begin < done || token.kind == Kind::string) continue;
    std::size_t length = 0;
    std::string name;
    if (token.kind == Kind::name && sql[token.begin] == '`') {
      length = token.end - token.begin;
      name = token.text;
    }
    for (const auto& column : header) {
      const auto found =
          token.kind == Kind::word ? bare_length(sql.substr(token.begin), column) : 0;
      if (found <= length || (found == token.text.size() && has(known, token.text))) continue;
      length = found;
      name = column;
    }
    if (length == 0) continue;
    repaired += concat(sql.substr(done, token.begin - done), sql_name(name));
    done = token.begin + length;
  }
  return concat(repaired, sql.substr(done));
}

std::optional<std::string> closest(const std::string& text, const Texts& candidates) {
  if (has(candidates, text)) return text;
  const auto wanted = fold(text);
  std::optional<std::string> best;
  std::size_t best_score = 69;
  for (const auto& candidate : candidates) {
    const auto other = fold(candidate);
    const auto longer = std::max(wanted.size(), other.size());
    if (other.empty() || 100 * std::min(wanted.size(), other.size()) / longer <= best_score)
      continue;
    const auto score = 100 * (longer - edit_distance(wanted, other)) / longer;
    if (score <= best_score || !(numbers_within(wanted, other) || numbers_within(other, wanted)))
      continue;
    best = candidate;
    best_score = score;
  }
  return best;
}

std::string repair(std::string_view sql, const Grid& table) {
  auto repaired = repair_names(sql, table.header);
  Texts cells;
  for (const auto& row : table.rows) cells.insert(cells.end(), row.begin(), row.end());
  const auto tokens = sql_tokens(repaired);
  for (auto i = tokens.size(); i-- > 0;) {
    const auto& token = tokens[i];
    if (token.kind != Kind::string || mentions(token.text, "%") || !is_compared(tokens, i))
      continue;
    if (const auto cell = closest(token.text, cells))
      repaired.replace(token.begin, token.end - token.begin, sql_string(*cell));
  }
  return repaired;
}

SqlToken FunctionCall::before(std::size_t distance) const {
  return distance <= first ? tokens[first - distance] : SqlToken();
}

SqlToken FunctionCall::after(std::size_t distance) const {
  return last + distance < tokens.size() ? tokens[last + distance] : SqlToken();
}

std::string FunctionCall::text(std::size_t from, std::size_t to) const {
  return from < to ? sql.substr(tokens[from].begin, tokens[to - 1].end - tokens[from].begin) : "";
}

std::string FunctionCall::replaced(const std::string& replacement) const {
  return concat(sql.substr(0, tokens[first].begin), replacement, sql.substr(tokens[last].end));
}

std::optional<FunctionCall> deepest_call(const std::string& sql, std::string_view names) {
  FunctionCall call{.sql = sql, .tokens = sql_tokens(sql)};
  const auto& tokens = call.tokens;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].is_one_of(names) && tokens[i + 1].is("(") &&
        (!found || tokens[i].depth > tokens[*found].depth))
      found = i;
  }
  if (!found) return std::nullopt;
  call.first = *found;
  const int depth = tokens[call.first].depth;
  for (std::size_t from = call.first + 2, i = from; i < tokens.size(); ++i) {
    const bool closes = tokens[i].depth == depth;
    if (!closes && !(tokens[i].is(",") && tokens[i].depth == depth + 1)) continue;
    call.arguments.push_back(call.text(from, i));
    from = i + 1;
    call.last = i;
    if (closes) return call;
  }
  return std::nullopt;
}

}  // namespace rowsight::papers

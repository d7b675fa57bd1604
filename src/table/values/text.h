#pragma once

#include <string>
#include <string_view>

namespace rowsight::load {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Removes `prefix` if the text starts with it.
inline bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::string_view trim_padding(std::string_view text);

/// Without white space, no-break spaces, byte-order marks or NULs at either end.
inline std::string_view trim_cell(std::string_view text) {
  const auto visible = [](char c) { return static_cast<signed char>(c) > ' '; };
  return text.empty() || (visible(text.front()) && visible(text.back())) ? text
                                                                         : trim_padding(text);
}

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// Valid UTF-8 with composed accents and plain spaces, so that what looks equal is equal.
std::string tidy_text(std::string_view text);
/// Tidy, with each run of white space as one space.
std::string one_line(std::string_view text);

/// Whether `word` is in `list`, which has a space before and after each of its lower-case words.
bool is_one_of(std::string_view word, std::string_view list);
/// Whether any run of ASCII letters in the text is in such a list.
bool has_word(std::string_view text, std::string_view list);

/// "N/A", "-", "#DIV/0!": what people and programs write for a missing number or date.
bool is_missing_marker(std::string_view text);

}  // namespace rowsight::load

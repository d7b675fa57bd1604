#include "util/text.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <numeric>

namespace rowsight {

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  pieces.emplace_back(text);
  return pieces;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) text += separator;
    text += pieces[i];
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  return join(split(text, from), to);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return ascii_lower(text);
  UErrorCode status = U_ZERO_ERROR;
  const auto decomposed = icu::Normalizer2::getNFKDInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(text).foldCase(), status);
  icu::UnicodeString plain;
  for (int at = 0; at < decomposed.length(); at = decomposed.moveIndex32(at, 1))
    if (u_charType(decomposed.char32At(at)) != U_NON_SPACING_MARK)
      plain.append(decomposed.char32At(at));
  std::string folded;
  return plain.toUTF8String(folded);
}

std::string abbreviate(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  while (bytes > 0 && U8_IS_TRAIL(text[bytes])) --bytes;
  return std::string(text.substr(0, bytes)) + "…";
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      current[j] = std::min(
          {previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        current[j] = std::min(current[j], older[j - 2] + 1);
    }
    older.swap(previous);
    previous.swap(current);
  }
  return previous[b.size()];
}

std::vector<std::string> near_matches(std::string_view wanted, std::span<const std::string> names) {
  constexpr std::size_t most = 3;
  const auto key = fold(wanted);
  std::vector<std::pair<std::size_t, std::string>> close;
  for (const auto& name : names) {
    const auto other = fold(name);
    const auto distance = edit_distance(key, other);
    const bool nested =
        std::min(key.size(), other.size()) >= 3 &&
        (other.find(key) != std::string::npos || key.find(other) != std::string::npos);
    if (nested || distance <= std::max<std::size_t>(1, key.size() / 3))
      close.emplace_back(distance, name);
  }
  std::ranges::sort(close);
  std::vector<std::string> matches;
  for (std::size_t i = 0; i < std::min(most, close.size()); ++i) matches.push_back(close[i].second);
  return matches;
}

std::string did_you_mean(std::string_view wanted, std::span<const std::string> names) {
  const auto matches = near_matches(wanted, names);
  return matches.empty() ? "." : "; did you mean '" + join(matches, "' or '") + "'?";
}

}  // namespace rowsight

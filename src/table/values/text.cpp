#include "table/values/text.h"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::string_view no_break_space = "\u00a0";

bool is_blank(char c) { return c == ' ' || c == '\0' || (c >= '\t' && c <= '\r'); }

}  // namespace

std::string_view trim_padding(std::string_view text) {
  constexpr std::array<std::string_view, 4> wide = {no_break_space, "\ufeff", "\u200b", "\u3000"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    for (const auto space : wide) {
      take_prefix(text, space);
      take_suffix(text, space);
    }
  }
  return text;
}

bool is_ascii(std::string_view text) {
  const auto word_at = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    return word;
  };
  std::uint64_t bits = 0;
  if (text.size() < sizeof bits) {
    for (const char c : text) bits |= static_cast<unsigned char>(c);
  } else {
    const auto last = text.size() - sizeof bits;
    for (std::size_t at = 0; at < last; at += sizeof bits) bits |= word_at(at);
    bits |= word_at(last);
  }
  return (bits & 0x8080808080808080) == 0;
}

bool is_utf8(std::string_view text) {
  constexpr std::size_t stride = 256;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t at = 0; at < text.size();) {
    const auto piece = text.substr(at, stride);
    const auto end = at + piece.size();
    if (is_ascii(piece)) at = end;
    while (at < end) {
      UChar32 character = 0;
      // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
      U8_NEXT(bytes, at, text.size(), character);
      if (character < 0) return false;
    }
  }
  return true;
}

std::string tidy_text(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const auto* composer = icu::Normalizer2::getNFCInstance(status);
  std::string composed;
  if (!is_utf8(text) || composer->isNormalizedUTF8(text, status) == 0) {
    composer->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(composed);
    text = composed;
  }
  return text.find(no_break_space) == std::string_view::npos
             ? std::string(text)
             : replace_all(text, no_break_space, " ");
}

std::string one_line(std::string_view text) {
  std::string line;
  for (const char c : tidy_text(trim_cell(text))) {
    if (!is_blank(c)) {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
  return line;
}

bool is_one_of(std::string_view word, std::string_view list) {
  return word.size() < 30 && word.find(' ') == std::string_view::npos &&
         list.find(' ' + ascii_lower(word) + ' ') != std::string_view::npos;
}

bool has_word(std::string_view text, std::string_view list) {
  auto letters = ascii_lower(text);
  for (char& c : letters) c = c >= 'a' && c <= 'z' ? c : ' ';
  for (const auto& word : split(letters, " ")) {
    if (is_one_of(word, list)) return true;
  }
  return false;
}

bool is_missing_marker(std::string_view text) {
  return is_one_of(text,
                   " na n/a n.a. n.a <na> n/d n.d. k.a. nan nat null (null) none nil missing \\n"
                   " - -- --- – — − ? . .. ... … #n/a #na #nv #div/0! #value! #ref! #name? #num!"
                   " #null! #spill! #calc! ");
}

}  // namespace rowsight::load

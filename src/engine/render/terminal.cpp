#include "engine/render/terminal.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>

#include "util/text.h"

namespace rowsight {
namespace {

/// Calls `visit` with each code point, negative for bytes that are not UTF-8, and with its bytes.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t next = 0; next < text.size();) {
    const auto start = next;
    UChar32 character = 0;
    U8_NEXT(bytes, next, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    visit(character, text.substr(start, next - start));
  }
}

std::size_t width_of(UChar32 character) {
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const auto width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

std::string tidy(double number) {
  auto exact = fmt::format("{}", number);
  if (std::abs(number) < 1) return fmt::format("{:.6g}", number);
  if (!std::isfinite(number) || std::abs(number) >= 1e15) return exact;
  auto text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text.size() < exact.size() ? text : exact;
}

std::string marked(const std::string& text, const char* code, const Style& style) {
  return style.color ? fmt::format("\033[{}m{}\033[0m", code, text) : text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](UChar32 character, std::string_view bytes) {
    if (character == '\r' || u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL)) return;
    const bool is_control = character < 0 || u_charType(character) == U_CONTROL_CHAR;
    safe += is_control && character != '\n' && character != '\t' ? "\uFFFD" : bytes;
  });
  return safe;
}

std::string one_line(std::string_view text) {
  auto line = printable(text);
  std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
  return line;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text,
                     [&](UChar32 character, auto /*bytes*/) { width += width_of(character); });
  return width;
}

std::string fit(std::string_view text, std::size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string start;
  std::size_t used = 0;
  for_each_character(text, [&](UChar32 character, std::string_view bytes) {
    used += width_of(character);
    if (used < width) start += bytes;
  });
  return start + "…";
}

std::string wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  for (const auto& paragraph : split(text, "\n")) {
    const auto words = split(paragraph, " ");
    lines.push_back(words.front());
    for (const auto& word : std::span(words).subspan(1)) {
      if (display_width(lines.back()) + display_width(word) < width) {
        lines.back() += " " + word;
      } else {
        lines.push_back(word);
      }
    }
  }
  return join(lines, "\n");
}

std::string bold(const std::string& text, const Style& style) { return marked(text, "1", style); }
std::string dim(const std::string& text, const Style& style) { return marked(text, "2", style); }

std::string cell_line(const Value& cell) {
  const auto* real = std::get_if<double>(&cell);
  return real != nullptr ? tidy(*real) : one_line(to_text(cell));
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace rowsight

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rowsight/render.h"

namespace rowsight {

/// As `printable`, and with line breaks and tabs as spaces.
std::string one_line(std::string_view text);
/// The terminal columns that printable text takes.
std::size_t display_width(std::string_view text);
/// At most `width` columns of printable text, the last of which is "…" if anything was cut.
std::string fit(std::string_view text, std::size_t width);

/// Printable text with line breaks in place of spaces, so that lines take at most `width` columns.
std::string wrap(std::string_view text, std::size_t width);

std::string bold(const std::string& text, const Style& style);
std::string dim(const std::string& text, const Style& style);

/// A cell as one line, with a float rounded to six decimals or six significant digits.
std::string cell_line(const Value& cell);
std::string render_notices(std::span<const std::string> notices);

}  // namespace rowsight

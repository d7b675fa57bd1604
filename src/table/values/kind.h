#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "table/sheet.h"

namespace rowsight::load {

/// What one cell looks like on its own.
enum class Kind : std::uint8_t { missing, text, number, date, clock, boolean };

Kind kind_of(Cell cell);

inline bool is_value(Kind kind) { return kind != Kind::missing && kind != Kind::text; }

/// Four digits that could be a year, and so a label as well as a number.
bool is_year(Cell cell);

/// True, false, yes or no, in any letter case.
std::optional<bool> read_boolean(std::string_view text);

}  // namespace rowsight::load

// Results as JSON that is short enough for an agent's context. A notice says what was left out.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rowsight/answer.h"
#include "rowsight/description.h"

namespace rowsight::mcp {

constexpr std::size_t most_reply_bytes = 40'000;

/// At most `rows` rows, from `offset` on.
std::string bounded_json(Answer answer, std::size_t offset, std::size_t rows);

/// The columns from `offset` on, counted through all the tables.
std::string bounded_json(std::vector<TableDescription> tables, std::size_t offset);

}  // namespace rowsight::mcp

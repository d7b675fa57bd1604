#pragma once

#include <cstdint>
#include <vector>

#include "rowsight/description.h"
#include "table/catalog.h"

namespace rowsight {

/// In longer tables, the number of distinct values is an estimate.
constexpr std::int64_t most_rows_counted_exactly = 200'000;

/// What a column's or an expression's values can be used for.
enum class Kind : std::uint8_t { text, number, date, time, truth, prose };

Kind kind_of(const ColumnDescription& column);

/// Whether the name ends in "id", "code" or the like.
bool named_like_identifier(const std::string& name);

/// Statistics and a role for each column.
TableDescription describe_table(Database& database, const Table& table);

/// The column's commonest values, most frequent first; ties in the order of their text.
std::vector<ValueCount> commonest_values(Database& database, const std::string& table,
                                         const std::string& column, std::int64_t most);

}  // namespace rowsight

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace rowsight {

/// A number that neither int64 nor double holds exactly (DECIMAL, HUGEINT), as plain digits.
struct Decimal {
  std::string digits;
  bool operator==(const Decimal&) const = default;
};

/// One cell. `std::monostate` is NULL; dates and times are ISO strings.
using Value = std::variant<std::monostate, bool, std::int64_t, double, Decimal, std::string>;

struct Column {
  std::string name;
  std::string type;  ///< As DuckDB spells it: VARCHAR, BIGINT, DECIMAL(18,2), DATE.
};

struct Rows {
  std::vector<Column> columns;
  std::vector<std::vector<Value>> rows;
};

inline bool is_null(const Value& value) { return std::holds_alternative<std::monostate>(value); }

/// The cell as text that reads back as the same value; empty for NULL.
std::string to_text(const Value& value);

/// The cell's number; nothing for NULL, booleans and text.
std::optional<double> to_number(const Value& value);

}  // namespace rowsight

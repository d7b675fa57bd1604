#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rowsight/value.h"

namespace rowsight {

enum class Role : std::uint8_t { identifier, category, measure, date, free_text };

/// "identifier", "category", "measure", "date" or "free text".
std::string_view role_name(Role role);

struct ValueCount {
  Value value;
  std::int64_t count = 0;
};

struct ColumnDescription {
  Column column;
  Role role = Role::category;
  std::int64_t missing = 0;
  std::int64_t distinct = 0;  ///< Estimated in tables of more than 200,000 rows.
  Value min;
  Value max;
  std::optional<double> mean;         ///< Numbers only.
  std::optional<double> mean_length;  ///< Text only, in characters.
  std::vector<ValueCount> commonest;  ///< Categories only, most frequent first.
};

struct TableDescription {
  std::string name;
  std::string source;
  std::string caption;
  std::int64_t rows = 0;
  std::int64_t total_rows = 0;  ///< Total and subtotal rows, which `rows` leaves out.
  std::vector<ColumnDescription> columns;
  std::vector<std::string> notices;  ///< Every guess of the loader that could change an answer.
};

}  // namespace rowsight

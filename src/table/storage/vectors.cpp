#include "table/storage/vectors.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "table/values/number.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

void set_null(duckdb_vector vector, std::size_t row) {
  duckdb_vector_ensure_validity_writable(vector);
  duckdb_validity_set_row_invalid(duckdb_vector_get_validity(vector), row);
}

/// `read` gives the cell as an optional `Stored`.
template <typename Stored, typename Read>
void fill(duckdb_vector vector, std::size_t position, std::span<const Row> rows, Read read) {
  auto* values = static_cast<Stored*>(duckdb_vector_get_data(vector));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (const auto value = read(rows[i][position])) {
      values[i] = static_cast<Stored>(*value);
    } else {
      set_null(vector, i);
    }
  }
}

/// Points at the text instead of copying it: DuckDB is done with a chunk before it takes the next.
duckdb_string_t borrow(std::string_view text) {
  duckdb_string_t value{};
  auto& [length, inlined] = value.value.inlined;
  length = static_cast<std::uint32_t>(text.size());
  if (text.size() <= sizeof inlined) {
    std::ranges::copy(text, inlined);
  } else {
    std::memcpy(value.value.pointer.prefix, text.data(), sizeof value.value.pointer.prefix);
    value.value.pointer.ptr = const_cast<char*>(text.data());
  }
  return value;
}

void fill_text(duckdb_vector vector, std::size_t position, std::span<const Row> rows) {
  auto* values = static_cast<duckdb_string_t*>(duckdb_vector_get_data(vector));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto text = rows[i][position].text();
    if (text.empty()) {
      set_null(vector, i);
    } else if (is_ascii(text)) {
      values[i] = borrow(text);
    } else {
      const auto tidy = tidy_text(text);
      duckdb_unsafe_vector_assign_string_element_len(vector, i, tidy.data(), tidy.size());
    }
  }
}

}  // namespace

DuckType duck_type(const TypedColumn& column) {
  if (column.type == Type::decimal || column.type == Type::wide_decimal) {
    return DuckType(
        duckdb_create_decimal_type(column.type == Type::decimal ? 18 : 38, column.scale));
  }
  constexpr std::array by_type = {DUCKDB_TYPE_VARCHAR, DUCKDB_TYPE_BOOLEAN,   DUCKDB_TYPE_BIGINT,
                                  DUCKDB_TYPE_DECIMAL, DUCKDB_TYPE_DECIMAL,   DUCKDB_TYPE_DOUBLE,
                                  DUCKDB_TYPE_DATE,    DUCKDB_TYPE_TIMESTAMP, DUCKDB_TYPE_TIME};
  return DuckType(duckdb_create_logical_type(by_type[static_cast<std::size_t>(column.type)]));
}

void fill_vector(duckdb_vector vector, const TypedColumn& column, std::span<const Row> rows) {
  const auto exact = [&](Cell cell) {
    const auto number = read_number(cell, column.decimal_mark);
    return number ? number->scaled(column.scale) : std::nullopt;
  };
  const auto narrow = [&](Cell cell) -> std::optional<std::int64_t> {
    const auto plain = read_plain_number(cell.text());
    if (plain && column.decimal_mark == '.' && plain->scale <= column.scale &&
        plain->whole_digits + column.scale <= 18) {
      return plain->digits * PlainNumber::powers_of_ten[column.scale - plain->scale];
    }
    return exact(cell);
  };
  const auto real = [&](Cell cell) {
    const auto number = read_number(cell, column.decimal_mark);
    return number ? std::optional(number->to_double()) : std::nullopt;
  };
  const auto date = [&](Cell cell) {
    const auto moment = read_moment(cell.text());
    return moment ? moment->day(column.date_order) : std::nullopt;
  };
  const auto timestamp = [&](Cell cell) {
    const auto moment = read_moment(cell.text());
    const auto day = moment ? moment->day(column.date_order) : std::nullopt;
    return day ? std::optional(*day * micros_per_day + moment->time - moment->offset)
               : std::nullopt;
  };
  const auto time = [](Cell cell) {
    const auto clock = read_clock(cell.text());
    return clock ? std::optional(clock->micros) : std::nullopt;
  };
  const auto boolean = [](Cell cell) { return read_boolean(cell.text()); };
  const auto at = column.position;
  switch (column.type) {
    case Type::text:
      return fill_text(vector, at, rows);
    case Type::boolean:
      return fill<bool>(vector, at, rows, boolean);
    case Type::bigint:
    case Type::decimal:
      return fill<std::int64_t>(vector, at, rows, narrow);
    case Type::wide_decimal:
      return fill<Int128>(vector, at, rows, exact);
    case Type::real:
      return fill<double>(vector, at, rows, real);
    case Type::date:
      return fill<std::int32_t>(vector, at, rows, date);
    case Type::timestamp:
      return fill<std::int64_t>(vector, at, rows, timestamp);
    case Type::time:
      return fill<std::int64_t>(vector, at, rows, time);
  }
}

}  // namespace rowsight::load

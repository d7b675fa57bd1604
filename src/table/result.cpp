#include "table/result.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "table/database.h"
#include "table/handles.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::string type_name(duckdb_logical_type type);
std::string type_name(const DuckType& type) { return type_name(type.get()); }

std::string struct_name(duckdb_logical_type type) {
  std::vector<std::string> fields;
  fields.reserve(duckdb_struct_type_child_count(type));
  for (idx_t i = 0; i < duckdb_struct_type_child_count(type); ++i) {
    fields.push_back(sql_name(take_string(duckdb_struct_type_child_name(type, i))) + " " +
                     type_name(DuckType(duckdb_struct_type_child_type(type, i))));
  }
  return fmt::format("STRUCT({})", join(fields, ", "));
}

std::string type_name(duckdb_logical_type type) {
  static const std::map<duckdb_type, std::string> plain = {
      {DUCKDB_TYPE_BOOLEAN, "BOOLEAN"},
      {DUCKDB_TYPE_TINYINT, "TINYINT"},
      {DUCKDB_TYPE_SMALLINT, "SMALLINT"},
      {DUCKDB_TYPE_INTEGER, "INTEGER"},
      {DUCKDB_TYPE_SQLNULL, "INTEGER"},
      {DUCKDB_TYPE_BIGINT, "BIGINT"},
      {DUCKDB_TYPE_HUGEINT, "HUGEINT"},
      {DUCKDB_TYPE_UTINYINT, "UTINYINT"},
      {DUCKDB_TYPE_USMALLINT, "USMALLINT"},
      {DUCKDB_TYPE_UINTEGER, "UINTEGER"},
      {DUCKDB_TYPE_UBIGINT, "UBIGINT"},
      {DUCKDB_TYPE_UHUGEINT, "UHUGEINT"},
      {DUCKDB_TYPE_BIGNUM, "BIGNUM"},
      {DUCKDB_TYPE_FLOAT, "FLOAT"},
      {DUCKDB_TYPE_DOUBLE, "DOUBLE"},
      {DUCKDB_TYPE_DATE, "DATE"},
      {DUCKDB_TYPE_TIME, "TIME"},
      {DUCKDB_TYPE_TIME_NS, "TIME_NS"},
      {DUCKDB_TYPE_TIME_TZ, "TIME WITH TIME ZONE"},
      {DUCKDB_TYPE_TIMESTAMP, "TIMESTAMP"},
      {DUCKDB_TYPE_TIMESTAMP_S, "TIMESTAMP_S"},
      {DUCKDB_TYPE_TIMESTAMP_MS, "TIMESTAMP_MS"},
      {DUCKDB_TYPE_TIMESTAMP_NS, "TIMESTAMP_NS"},
      {DUCKDB_TYPE_TIMESTAMP_TZ, "TIMESTAMP WITH TIME ZONE"},
      {DUCKDB_TYPE_INTERVAL, "INTERVAL"},
      {DUCKDB_TYPE_BLOB, "BLOB"},
      {DUCKDB_TYPE_BIT, "BIT"},
      {DUCKDB_TYPE_UUID, "UUID"}};
  const auto id = duckdb_get_type_id(type);
  switch (id) {
    case DUCKDB_TYPE_DECIMAL:
      return fmt::format("DECIMAL({},{})", duckdb_decimal_width(type), duckdb_decimal_scale(type));
    case DUCKDB_TYPE_LIST:
      return type_name(DuckType(duckdb_list_type_child_type(type))) + "[]";
    case DUCKDB_TYPE_ARRAY:
      return fmt::format("{}[{}]", type_name(DuckType(duckdb_array_type_child_type(type))),
                         duckdb_array_type_array_size(type));
    case DUCKDB_TYPE_MAP:
      return fmt::format("MAP({}, {})", type_name(DuckType(duckdb_map_type_key_type(type))),
                         type_name(DuckType(duckdb_map_type_value_type(type))));
    case DUCKDB_TYPE_STRUCT:
      return struct_name(type);
    default:
      return plain.contains(id) ? plain.at(id) : "VARCHAR";
  }
}

std::string spell(duckdb_value value) {
  const DuckValue owned(value);
  return take_string(duckdb_get_varchar(value));
}

Value whole_number(std::string digits) {
  std::int64_t whole = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), whole).ec == std::errc()) {
    return whole;
  }
  return Decimal{std::move(digits)};
}

/// Reads the cells of one vector, which must outlive it.
class Cells {
 public:
  explicit Cells(duckdb_vector vector)
      : vector_(vector),
        type_(duckdb_vector_get_column_type(vector)),
        id_(duckdb_get_type_id(type_.get())),
        data_(duckdb_vector_get_data(vector)),
        validity_(duckdb_vector_get_validity(vector)) {}

  [[nodiscard]] Value value(idx_t row) const {
    if (!duckdb_validity_row_is_valid(validity_, row)) return {};
    switch (id_) {
      case DUCKDB_TYPE_SQLNULL:
        return {};
      case DUCKDB_TYPE_BOOLEAN:
        return at<bool>(row);
      case DUCKDB_TYPE_TINYINT:
      case DUCKDB_TYPE_SMALLINT:
      case DUCKDB_TYPE_INTEGER:
      case DUCKDB_TYPE_BIGINT:
      case DUCKDB_TYPE_UTINYINT:
      case DUCKDB_TYPE_USMALLINT:
      case DUCKDB_TYPE_UINTEGER:
        return integer(id_, row);
      case DUCKDB_TYPE_UBIGINT:
        return whole_number(std::to_string(at<std::uint64_t>(row)));
      case DUCKDB_TYPE_HUGEINT:
        return whole_number(spell(duckdb_create_hugeint(at<duckdb_hugeint>(row))));
      case DUCKDB_TYPE_UHUGEINT:
        return whole_number(spell(duckdb_create_uhugeint(at<duckdb_uhugeint>(row))));
      case DUCKDB_TYPE_FLOAT:  // By way of its shortest spelling, so that 0.1 stays 0.1.
        return std::strtod(fmt::format("{}", at<float>(row)).c_str(), nullptr);
      case DUCKDB_TYPE_DOUBLE:
        return at<double>(row);
      case DUCKDB_TYPE_DECIMAL:
        return decimal(row);
      case DUCKDB_TYPE_VARCHAR:
        return bytes(row);
      case DUCKDB_TYPE_UNION:
        return field(1 + field(0).at<std::uint8_t>(row)).value(row);
      default:
        return text(row);
    }
  }

 private:
  template <typename T>
  [[nodiscard]] T at(idx_t row) const {
    return static_cast<const T*>(data_)[row];
  }

  [[nodiscard]] Cells field(idx_t index) const {
    return Cells(duckdb_struct_vector_get_child(vector_, index));
  }

  [[nodiscard]] std::int64_t integer(duckdb_type stored, idx_t row) const {
    if (stored == DUCKDB_TYPE_TINYINT) return at<std::int8_t>(row);
    if (stored == DUCKDB_TYPE_SMALLINT) return at<std::int16_t>(row);
    if (stored == DUCKDB_TYPE_INTEGER) return at<std::int32_t>(row);
    if (stored == DUCKDB_TYPE_UTINYINT) return at<std::uint8_t>(row);
    if (stored == DUCKDB_TYPE_USMALLINT) return at<std::uint16_t>(row);
    if (stored == DUCKDB_TYPE_UINTEGER) return at<std::uint32_t>(row);
    return at<std::int64_t>(row);
  }

  [[nodiscard]] std::string bytes(idx_t row) const {
    auto cell = at<duckdb_string_t>(row);
    return {duckdb_string_t_data(&cell), duckdb_string_t_length(cell)};
  }

  [[nodiscard]] Decimal decimal(idx_t row) const {
    const auto stored = duckdb_decimal_internal_type(type_.get());
    auto digits = stored == DUCKDB_TYPE_HUGEINT
                      ? spell(duckdb_create_hugeint(at<duckdb_hugeint>(row)))
                      : std::to_string(integer(stored, row));
    const std::size_t scale = duckdb_decimal_scale(type_.get());
    const std::size_t sign = digits.starts_with('-') ? 1 : 0;
    if (digits.size() - sign <= scale) digits.insert(sign, scale + 1 + sign - digits.size(), '0');
    if (scale > 0) digits.insert(digits.size() - scale, ".");
    return {digits};
  }

  [[nodiscard]] std::string item(idx_t row) const {
    const auto cell = value(row);
    return is_null(cell) ? "NULL" : to_text(cell);
  }

  [[nodiscard]] std::string list(duckdb_vector child, duckdb_list_entry entry) const {
    const Cells cells(child);
    const bool is_map = id_ == DUCKDB_TYPE_MAP;
    std::vector<std::string> items;
    for (idx_t i = entry.offset; i < entry.offset + entry.length; ++i) {
      items.push_back(is_map ? cells.field(0).item(i) + "=" + cells.field(1).item(i)
                             : cells.item(i));
    }
    return (is_map ? "{" : "[") + join(items, ", ") + (is_map ? "}" : "]");
  }

  [[nodiscard]] std::string record(idx_t row) const {
    std::vector<std::string> items;
    for (idx_t i = 0; i < duckdb_struct_type_child_count(type_.get()); ++i) {
      const auto name = take_string(duckdb_struct_type_child_name(type_.get(), i));
      items.push_back((name.empty() ? "" : sql_string(name) + ": ") + field(i).item(row));
    }
    return "{" + join(items, ", ") + "}";
  }

  [[nodiscard]] std::string text(idx_t row) const {
    switch (id_) {
      case DUCKDB_TYPE_LIST:
      case DUCKDB_TYPE_MAP:
        return list(duckdb_list_vector_get_child(vector_), at<duckdb_list_entry>(row));
      case DUCKDB_TYPE_ARRAY: {
        const idx_t size = duckdb_array_type_array_size(type_.get());
        return list(duckdb_array_vector_get_child(vector_), {row * size, size});
      }
      case DUCKDB_TYPE_STRUCT:
        return record(row);
      case DUCKDB_TYPE_ENUM:
        return take_string(duckdb_enum_dictionary_value(
            type_.get(), integer(duckdb_enum_internal_type(type_.get()), row)));
      default:
        return spell(scalar(row));
    }
  }

  [[nodiscard]] duckdb_value scalar(idx_t row) const {
    switch (id_) {
      case DUCKDB_TYPE_DATE:
        return duckdb_create_date(at<duckdb_date>(row));
      case DUCKDB_TYPE_TIME:
        return duckdb_create_time(at<duckdb_time>(row));
      case DUCKDB_TYPE_TIME_NS:
        return duckdb_create_time_ns(at<duckdb_time_ns>(row));
      case DUCKDB_TYPE_TIME_TZ:
        return duckdb_create_time_tz_value(at<duckdb_time_tz>(row));
      case DUCKDB_TYPE_TIMESTAMP:
        return duckdb_create_timestamp(at<duckdb_timestamp>(row));
      case DUCKDB_TYPE_TIMESTAMP_TZ:
        return duckdb_create_timestamp_tz(at<duckdb_timestamp>(row));
      case DUCKDB_TYPE_TIMESTAMP_S:
        return duckdb_create_timestamp_s(at<duckdb_timestamp_s>(row));
      case DUCKDB_TYPE_TIMESTAMP_MS:
        return duckdb_create_timestamp_ms(at<duckdb_timestamp_ms>(row));
      case DUCKDB_TYPE_TIMESTAMP_NS:
        return duckdb_create_timestamp_ns(at<duckdb_timestamp_ns>(row));
      case DUCKDB_TYPE_INTERVAL:
        return duckdb_create_interval(at<duckdb_interval>(row));
      case DUCKDB_TYPE_UUID: {  // Stored with its top bit flipped, so that it sorts as text does.
        const auto stored = at<duckdb_uhugeint>(row);
        return duckdb_create_uuid({stored.lower, stored.upper ^ (1ULL << 63)});
      }
      case DUCKDB_TYPE_BLOB:
      case DUCKDB_TYPE_BIT: {
        auto content = bytes(row);
        auto* start = reinterpret_cast<std::uint8_t*>(content.data());
        return id_ == DUCKDB_TYPE_BIT ? duckdb_create_bit({start, content.size()})
                                      : duckdb_create_blob(start, content.size());
      }
      default:
        throw SqlError("A result column has a type that cannot be shown; cast it to VARCHAR.");
    }
  }

  duckdb_vector vector_;
  DuckType type_;
  duckdb_type id_;
  const void* data_;
  std::uint64_t* validity_;
};

}  // namespace

Rows fetch_rows(duckdb_result& result, const std::function<void(const Value&)>& inspect) {
  Rows rows;
  const idx_t width = duckdb_column_count(&result);
  for (idx_t column = 0; column < width; ++column) {
    rows.columns.push_back({duckdb_column_name(&result, column),
                            type_name(DuckType(duckdb_column_logical_type(&result, column)))});
  }
  while (const DuckChunk chunk{duckdb_fetch_chunk(result)}) {
    const idx_t first = rows.rows.size();
    const idx_t count = duckdb_data_chunk_get_size(chunk.get());
    rows.rows.resize(first + count, std::vector<Value>(width));
    for (idx_t column = 0; column < width; ++column) {
      const Cells cells(duckdb_data_chunk_get_vector(chunk.get(), column));
      for (idx_t row = 0; row < count; ++row) {
        const auto& cell = rows.rows[first + row][column] = cells.value(row);
        if (inspect) inspect(cell);
      }
    }
  }
  return rows;
}

}  // namespace rowsight

#pragma once

#include <duckdb.h>

#include <memory>
#include <string>
#include <type_traits>

namespace rowsight {

/// Owns a handle of DuckDB's C API, whose destroy functions take the handle's address.
template <typename Handle, auto Destroy>
struct DuckDeleter {
  void operator()(Handle handle) const { Destroy(&handle); }
};
template <typename Handle, auto Destroy>
using DuckHandle = std::unique_ptr<std::remove_pointer_t<Handle>, DuckDeleter<Handle, Destroy>>;

using DuckChunk = DuckHandle<duckdb_data_chunk, duckdb_destroy_data_chunk>;
using DuckType = DuckHandle<duckdb_logical_type, duckdb_destroy_logical_type>;
using DuckValue = DuckHandle<duckdb_value, duckdb_destroy_value>;

/// Copies a string that DuckDB allocated, and frees it.
inline std::string take_string(char* text) {
  const std::unique_ptr<char, decltype(&duckdb_free)> owned(text, duckdb_free);
  return text != nullptr ? text : "";
}

}  // namespace rowsight

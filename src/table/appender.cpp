#include "table/appender.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsight {

TextAppender::TextAppender(Database& database, const std::string& name, std::size_t width)
    : cells_(width), validity_(width) {
  std::string columns = "line BIGINT";
  for (std::size_t i = 0; i < width; ++i) columns += fmt::format(", c{} VARCHAR", i);
  database.query(fmt::format("CREATE OR REPLACE TABLE {} ({})", name, columns));

  duckdb_appender appender = nullptr;
  const auto state =
      duckdb_appender_create(database.connection(), nullptr, name.c_str(), &appender);
  appender_.reset(appender);
  check(state);

  const DuckType number(duckdb_create_logical_type(DUCKDB_TYPE_BIGINT));
  const DuckType text(duckdb_create_logical_type(DUCKDB_TYPE_VARCHAR));
  std::vector<duckdb_logical_type> types(width + 1, text.get());
  types[0] = number.get();
  chunk_.reset(duckdb_create_data_chunk(types.data(), types.size()));
  start_chunk();
}

void TextAppender::set(std::size_t column, std::string_view text) {
  validity_[column][row_ / 64] |= 1ULL << (row_ % 64);
  duckdb_vector_assign_string_element_len(cells_[column], row_, text.data(), text.size());
}

void TextAppender::end_row(std::int64_t line) {
  lines_[row_] = line;
  if (++row_ == duckdb_vector_size()) append_chunk();
}

void TextAppender::finish() {
  append_chunk();
  check(duckdb_appender_flush(appender_.get()));
}

void TextAppender::start_chunk() {
  duckdb_data_chunk_reset(chunk_.get());
  row_ = 0;
  lines_ = static_cast<std::int64_t*>(
      duckdb_vector_get_data(duckdb_data_chunk_get_vector(chunk_.get(), 0)));
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    cells_[i] = duckdb_data_chunk_get_vector(chunk_.get(), i + 1);
    duckdb_vector_ensure_validity_writable(cells_[i]);
    validity_[i] = duckdb_vector_get_validity(cells_[i]);
    std::fill_n(validity_[i], duckdb_vector_size() / 64, 0);
  }
}

void TextAppender::append_chunk() {
  duckdb_data_chunk_set_size(chunk_.get(), row_);
  check(duckdb_append_data_chunk(appender_.get(), chunk_.get()));
  start_chunk();
}

void TextAppender::check(duckdb_state state) const {
  if (state == DuckDBSuccess) return;
  const char* message = duckdb_appender_error(appender_.get());
  throw SqlError(message != nullptr ? message : "The rows could not be stored.");
}

}  // namespace rowsight

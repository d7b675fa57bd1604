#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "table/database.h"

namespace rowsight {

/// Creates the table `name(line BIGINT, c0 VARCHAR, c1 VARCHAR, ...)` and fills it row by row.
class TextAppender {
 public:
  TextAppender(Database& database, const std::string& name, std::size_t width);

  /// Cells that are not set are NULL. The text must be valid UTF-8.
  void set(std::size_t column, std::string_view text);
  void end_row(std::int64_t line);
  /// Makes the rows visible to queries.
  void finish();

 private:
  void start_chunk();
  void append_chunk();
  void check(duckdb_state state) const;

  DuckHandle<duckdb_appender, duckdb_appender_destroy> appender_;
  DuckChunk chunk_;
  std::vector<duckdb_vector> cells_;
  std::vector<std::uint64_t*> validity_;
  std::int64_t* lines_ = nullptr;
  idx_t row_ = 0;
};

}  // namespace rowsight

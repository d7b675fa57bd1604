#pragma once

#include <functional>
#include <memory>
#include <string>

#include "table/database.h"
#include "table/layout/examination.h"

namespace rowsight::load {

/// The next block, which lasts until the next call; null at the end.
using NextBlock = std::function<const Block*()>;

/// Streams rows into DuckDB, as the columns `c0`, `c1`, ... and `line`.
class Store {
 public:
  explicit Store(Database& database);

  /// Writes to the table `location` or, if it ends in ".parquet", to that file. Either is replaced.
  void write(const std::string& location, const Selection& selection, const NextBlock& next);
  /// A location not given before. Files are in the database's scratch folder.
  std::string new_location(bool as_file);

  struct Feed;

 private:
  Database& database_;
  std::shared_ptr<Feed> feed_;  ///< Shared with DuckDB, which cannot unregister a function.
  int locations_ = 0;
};

inline bool is_file(const std::string& location) { return location.ends_with(".parquet"); }

}  // namespace rowsight::load

#pragma once

#include <string>
#include <vector>

#include "query/query.h"
#include "table/database.h"

namespace rowsight {

/// A statement ran into a limit of ours. Unlike DuckDB's messages, `what()` is fit for users.
class LimitError : public SqlError {
 public:
  using SqlError::SqlError;
};

struct ResultColumn {
  std::string name;
  duckdb_type type;
};

/// Binds one SELECT without running it. Throws `SqlError` or `Cancelled`.
std::vector<ResultColumn> bind_select(Database& database, const std::string& sql, double seconds,
                                      const Control& control);

/// Runs one SELECT within limits on its time and on its result's size. Throws as `bind_select`.
Rows run_select(Database& database, const std::string& sql, const QueryOptions& limits,
                const Control& control);

}  // namespace rowsight

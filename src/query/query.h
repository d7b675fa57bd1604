#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "reader/reader.h"
#include "rowsight/answer.h"
#include "table/catalog.h"

namespace rowsight {

struct QueryOptions {
  bool evidence = true;  ///< Find the rows behind the result, with quotes.
  double seconds = 120;  ///< For computing; time spent reading rows does not count.
  std::size_t result_bytes = 1'000'000'000;  ///< The most memory that the result may take.
};

struct QueryResult {
  Rows result;
  std::vector<Evidence> evidence;
  /// Failed readings with the bounds that they leave, and loader guesses that the result rests on.
  std::vector<std::string> notices;
  std::int64_t rows_read = 0;
  std::int64_t failed_readings = 0;
  /// The chance of being right, for each reading that the result rests on.
  std::vector<double> certainties;
};

/// Runs SQL from users and models: one SELECT over the loaded tables, with the `ai_*` functions.
/// There is one runner for each catalog, which must outlive it.
class QueryRunner {
 public:
  explicit QueryRunner(Catalog& catalog);
  ~QueryRunner();

  /// Throws `SqlError`, with near matches for unknown names, if the query is refused or fails.
  QueryResult run(const std::string& sql, Reader& reader, const QueryOptions& options,
                  Control& control);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rowsight

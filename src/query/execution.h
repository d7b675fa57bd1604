#pragma once

#include <cstdint>
#include <string>

#include "query/ai_calls.h"
#include "query/ai_functions.h"
#include "query/query.h"
#include "query/readings.h"
#include "query/sparing.h"
#include "query/statement.h"
#include "table/database.h"

namespace rowsight {

/// Runs the statements that one query needs, and has the reader supply what they ask for.
class Execution {
 public:
  Execution(Database& database, ActiveReadings& active, Readings& readings, const AiCalls& calls,
            Reader& reader, Control& control)
      : database_(database),
        active_(active),
        readings_(readings),
        calls_(calls),
        reader_(reader),
        control_(control),
        sparing_(readings, calls, reader, control) {}

  /// Runs the statement again and again, reading in between, until it misses no reading. A failure
  /// counts only then, since a NULL in place of a reading may have caused it.
  Rows complete(const std::string& sql, const QueryOptions& limits);
  /// Runs the statement once and reads nothing.
  Rows peek(const std::string& sql, const QueryOptions& limits);
  /// As `bind_select`.
  std::vector<ResultColumn> bind(const std::string& sql, double seconds);

  [[nodiscard]] std::int64_t rows_read() const { return rows_read_; }
  [[nodiscard]] const Sparing& sparing() const { return sparing_; }

 private:
  /// Supplies what is missing of the call whose turn is first, since later calls may have seen
  /// rows that it rules out. False if nothing was missing.
  bool supply_next();
  void read(const std::vector<ReadTask>& tasks);
  void summarize();

  Database& database_;
  ActiveReadings& active_;
  Readings& readings_;
  const AiCalls& calls_;
  Reader& reader_;
  Control& control_;
  Sparing sparing_;
  std::int64_t rows_read_ = 0;
};

}  // namespace rowsight

#include "query/statement.h"

#include <fmt/format.h>

#include <chrono>
#include <future>

#include "table/handles.h"
#include "table/result.h"

namespace rowsight {
namespace {

using Prepared = DuckHandle<duckdb_prepared_statement, duckdb_destroy_prepare>;

/// Runs `work` while a second thread interrupts the database once the time is up or the caller
/// cancels. It goes on interrupting, since DuckDB forgets an interruption between two steps.
template <typename Work>
auto watched(Database& database, double seconds, const Control& control, Work work) {
  using namespace std::chrono;
  const auto late = [start = steady_clock::now(), seconds] {
    return duration<double>(steady_clock::now() - start).count() > seconds;
  };
  control.throw_if_cancelled();
  std::future<void> watchdog;
  std::promise<void> finished;  // Ends before `watchdog` is waited for, and so wakes it.
  watchdog = std::async(std::launch::async, [&, done = finished.get_future()] {
    while (done.wait_for(milliseconds(20)) == std::future_status::timeout)
      if (late() || control.cancelled()) database.interrupt();
  });
  try {
    return work();
  } catch (const SqlError&) {
    control.throw_if_cancelled();
    if (!late()) throw;
    throw LimitError(fmt::format(
        "The query was stopped after computing for {:g} s; simplify it, or raise --timeout.",
        seconds));
  }
}

Prepared prepare(Database& database, const std::string& sql) {
  duckdb_prepared_statement statement = nullptr;
  const auto state = duckdb_prepare(database.connection(), sql.c_str(), &statement);
  Prepared prepared(statement);
  if (state == DuckDBError) throw SqlError(duckdb_prepare_error(statement));
  if (duckdb_prepared_statement_type(statement) != DUCKDB_STATEMENT_TYPE_SELECT)
    throw SqlError("it is not a SELECT");
  return prepared;
}

}  // namespace

std::vector<ResultColumn> bind_select(Database& database, const std::string& sql, double seconds,
                                      const Control& control) {
  const auto prepared = watched(database, seconds, control, [&] { return prepare(database, sql); });
  std::vector<ResultColumn> columns(duckdb_prepared_statement_column_count(prepared.get()));
  for (idx_t i = 0; i < columns.size(); ++i) {
    columns[i] = {
        take_string(const_cast<char*>(duckdb_prepared_statement_column_name(prepared.get(), i))),
        duckdb_prepared_statement_column_type(prepared.get(), i)};
  }
  return columns;
}

Rows run_select(Database& database, const std::string& sql, const QueryOptions& limits,
                const Control& control) {
  return watched(database, limits.seconds, control, [&] {
    const auto prepared = prepare(database, sql);
    duckdb_result result{};
    const std::unique_ptr<duckdb_result, decltype(&duckdb_destroy_result)> owned(
        &result, duckdb_destroy_result);
    // Streamed, since DuckDB's memory limit does not count a result that it holds.
    if (duckdb_execute_prepared_streaming(prepared.get(), &result) == DuckDBError)
      throw SqlError(duckdb_result_error(&result));
    std::size_t bytes = 0;
    auto rows = fetch_rows(result, [&](const Value& cell) {
      const auto* text = std::get_if<std::string>(&cell);
      bytes += 2 * sizeof(cell) + (text != nullptr ? text->size() : 0);
      if (bytes <= limits.result_bytes) return;
      throw LimitError(
          fmt::format("The result is larger than {} MB; add a LIMIT, or select fewer columns.",
                      limits.result_bytes / 1'000'000));
    });
    if (const char* error = duckdb_result_error(&result)) throw SqlError(error);
    return rows;
  });
}

}  // namespace rowsight

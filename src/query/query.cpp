#include "query/query.h"

#include <fmt/format.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <set>

#include "query/ai_functions.h"
#include "query/bounds.h"
#include "query/conditions.h"
#include "query/evidence.h"
#include "query/execution.h"
#include "query/guard.h"
#include "query/lineage.h"
#include "query/macros.h"
#include "query/pairs.h"
#include "query/statement.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_query_bytes = 100'000;
/// For a statement that the result can do without: a probe, or the search for evidence.
constexpr double side_statement_seconds = 10;

bool is_utf8(const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

void check_text(const std::string& sql) {
  if (trim(sql).empty()) throw SqlError("The query is empty; write a SELECT.");
  if (sql.size() > most_query_bytes)
    throw SqlError(
        "The query is longer than 100,000 bytes; put long lists in a file of their own.");
  if (!is_utf8(sql)) throw SqlError("The query is not UTF-8 text; check the terminal's encoding.");
  if (sql.find('\0') != std::string::npos) throw SqlError("The query holds a NUL byte; remove it.");
}

/// Every run of a query that reads rows must draw the same sample and see the same time, or each
/// would ask for other texts.
void make_repeatable(Node& query, Database& database, Parser& parser) {
  static const std::set<std::string> clocks = {"now", "current_timestamp", "get_current_timestamp",
                                               "transaction_timestamp"};
  Node now;
  rewrite(query, [&](Node& node) {
    if (node.contains("sample_size") && node["seed"] == -1) node["seed"] = 1;
    if (!clocks.contains(function_name(node)) && column_name(node) != "current_timestamp") return;
    if (now.is_null()) {
      const auto time = to_text(database.scalar("SELECT now()::VARCHAR"));
      now = parser.query(fmt::format("SELECT TIMESTAMPTZ {}", sql_string(time)))["select_list"][0];
    }
    replace(node, now);
  });
}

/// The steps of one guarded query.
class Run {
 public:
  Run(const Node& query, Catalog& catalog, Parser& parser, ActiveReadings& active, Reader& reader,
      const QueryOptions& options, Control& control)
      : query_(query),
        catalog_(catalog),
        parser_(parser),
        reader_(reader),
        options_(options),
        control_(control),
        calls_(query),
        execution_(*catalog.database, active, readings_, calls_, reader, control) {}

  /// `sql` is the query as written, which is run whenever a rewritten form would not be its equal.
  QueryResult finish(const std::string& sql) {
    const bool reads = contains(query_, is_ai_call);
    if (reads || options_.evidence) traced_ = make_traceable(query_, catalog_.tables, parser_);
    QueryResult outcome;
    if (reads) {
      read_and_compute(sql, outcome);
    } else {
      outcome.result = execution_.peek(sql, options_);
    }
    outcome.rows_read = execution_.rows_read();
    outcome.certainties = readings_.certainties();
    outcome.failed_readings = readings_.failed();
    const Probe peek = [&](const Node& tree) {
      return execution_.peek(to_sql(tree), side_limits());
    };
    if (reads) {
      std::ranges::move(
          reading_notices(query_, calls_, readings_, execution_.sparing(), parser_, peek),
          std::back_inserter(outcome.notices));
    }
    std::ranges::move(load_notices(query_, catalog_.tables), std::back_inserter(outcome.notices));
    if (options_.evidence && traced_ && !is_random(query_)) find_evidence(outcome, peek);
    return outcome;
  }

 private:
  [[nodiscard]] QueryOptions side_limits() const {
    return {.seconds = std::min(options_.seconds, side_statement_seconds)};
  }

  void find_evidence(QueryResult& outcome, const Probe& peek) {
    try {
      add_evidence(outcome, find_support(*traced_, outcome.result, most_evidence, parser_, peek),
                   *traced_, catalog_, readings_, reader_, control_);
    } catch (const SqlError&) {
      outcome.evidence.clear();  // The result stands without it.
    }
  }

  std::string to_sql(Node tree) {
    order_conditions(tree, calls_, parser_);
    return traced_sql(std::move(tree), parser_);
  }

  std::vector<ResultColumn> bind(const std::string& sql) {
    return execution_.bind(sql, options_.seconds);
  }

  /// The tree's SQL, if it binds and gives columns of the same types.
  std::optional<std::string> equivalent_sql(const Node& tree,
                                            std::span<const ResultColumn> columns) {
    try {
      auto sql = to_sql(tree);
      if (std::ranges::equal(bind(sql), columns, {}, &ResultColumn::type, &ResultColumn::type))
        return sql;
      return std::nullopt;
    } catch (const SqlError&) {
      return std::nullopt;
    }
  }

  std::string cheapest_sql(const std::string& sql, std::span<const ResultColumn> columns) {
    if (traced_) {
      Node narrowed = *traced_;
      narrow(narrowed, calls_, catalog_.tables, parser_,
             [&](const Node& tree) { return execution_.complete(to_sql(tree), side_limits()); });
      if (auto rewritten = equivalent_sql(narrowed, columns)) {
        traced_ = std::move(narrowed);
        return *rewritten;
      }
    }
    return equivalent_sql(query_, columns).value_or(sql);
  }

  void read_and_compute(const std::string& sql, QueryResult& outcome) {
    const auto columns = bind(sql);
    auto& result = outcome.result;
    try {
      result = execution_.complete(cheapest_sql(sql, columns), options_);
    } catch (const LimitError&) {
      throw;
    } catch (const SqlError& error) {
      // The NULL in place of an unknown reading may be to blame, so this is no verdict on the
      // query.
      if (readings_.failed() == 0) throw;
      outcome.notices.push_back(explain(error.what(), query_, catalog_));
      for (const auto& column : columns) result.columns.push_back({column.name, "VARCHAR"});
    }
    for (std::size_t i = 0; i < columns.size(); ++i) result.columns[i].name = columns[i].name;
  }

  const Node& query_;
  Catalog& catalog_;
  Parser& parser_;
  Readings readings_;
  Reader& reader_;
  const QueryOptions& options_;
  Control& control_;
  AiCalls calls_;
  Execution execution_;
  std::optional<Node> traced_;  ///< The query in the form that evidence is derived from.
};

}  // namespace

struct QueryRunner::State {
  Catalog& catalog;
  Parser parser;
  std::shared_ptr<ActiveReadings> readings;
};

QueryRunner::QueryRunner(Catalog& catalog)
    : state_(std::make_unique<State>(
          State{catalog, Parser(*catalog.database), std::make_shared<ActiveReadings>()})) {
  install_macros(*catalog.database);
  install_ai_functions(*catalog.database, state_->readings);
}

QueryRunner::~QueryRunner() = default;

QueryResult QueryRunner::run(const std::string& sql, Reader& reader, const QueryOptions& options,
                             Control& control) {
  auto& [catalog, parser, readings] = *state_;
  check_text(sql);
  Node query = parser.query(sql);
  guard(query, catalog.tables);
  try {
    const auto runnable = expand_summaries(query, parser) ? parser.sql(query) : sql;
    if (contains(query, is_ai_call)) {
      make_repeatable(query, *catalog.database, parser);
      mark_pairs(query, catalog.tables, parser);
    }
    return Run(query, catalog, parser, *readings, reader, options, control).finish(runnable);
  } catch (const LimitError&) {
    throw;
  } catch (const SqlError& error) {
    throw SqlError(explain(error.what(), query, catalog));
  }
}

}  // namespace rowsight

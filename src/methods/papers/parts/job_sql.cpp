// The parts of `Job` that use a database.
#include "methods/method.h"
#include "methods/papers/parts/job.h"
#include "methods/papers/parts/sql_text.h"

namespace rowsight::papers {
namespace {

constexpr std::int64_t most_rows = 100'000;

/// The table with its total rows back in their places; at the end if it joins several files.
Rows with_totals(const Table& table, Database& database) {
  const auto name = sql_name(table.name);
  if (table.total_rows == 0) return database.query("FROM " + name);
  const auto data = database.query("FROM numbered." + name);
  const auto totals = database.query("FROM numbered_totals." + name).rows;
  const auto width = table.columns.size();
  const bool one_file = data.columns.back().name == "_source_row";
  Rows all{table.columns};
  auto total = totals.begin();
  for (const auto& row : data.rows) {
    while (one_file && total != totals.end() && to_number(total->back()) < to_number(row.back()))
      all.rows.push_back(*total++);
    all.rows.push_back(row);
  }
  all.rows.insert(all.rows.end(), total, totals.end());
  for (auto& row : all.rows) row.resize(width);
  return all;
}

Catalog load(const Grid& source, MethodContext& context) {
  Grid numbered{.name = "t", .header = source.header, .rows = source.rows};
  numbered.header.insert(numbered.header.begin(), "row_id");
  for (std::size_t i = 0; i < numbered.rows.size(); ++i)
    numbered.rows[i].insert(numbered.rows[i].begin(), std::to_string(i));
  const std::vector<Source> sources = {std::move(numbered)};
  return load_catalog(sources, {.totals = "keep", .decimal = "point"}, context.cache_dir,
                      context.control);
}

/// They would spend calls that no method's budget has.
void refuse_ai_functions(const std::string& sql) {
  const auto tokens = sql_tokens(sql);
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is("(") && ascii_lower(tokens[i - 1].text).starts_with("ai_"))
      throw SqlError("The ai_* functions are not part of this method; use --method auto.");
  }
}

}  // namespace

/// A locked database of its own, so that a method's tables never appear among the user's.
struct Job::Scratch {
  Scratch(const Grid& table, MethodContext& context)
      : source(table), catalog(load(table, context)), queries(catalog) {}

  Grid source;
  Catalog catalog;
  QueryRunner queries;
};

Grid Job::read_table(MethodContext& context) {
  const auto& tables = context.catalog.tables;
  if (tables.size() != 1) {
    throw Error(concat("This method works on one table, and ", tables.size(),
                       " are loaded; name one file or --sheet, or use --method auto."));
  }
  const auto& table = tables[0];
  if (table.rows == 0) throw Error("The table has no rows; check that it is the right file.");
  if (table.rows > most_rows) {
    throw Error(concat("This method takes at most ", most_rows, " rows, and the table has ",
                       table.rows, "; use --method auto."));
  }
  auto grid = grid_of(with_totals(table, *context.catalog.database));
  grid.caption = table.caption;
  return grid;
}

Job::Scratch& Job::loaded(const Grid& source) {
  if (source.rows.empty()) throw StepFailed("The table has no rows left to query.");
  if (!scratch_ || scratch_->source.header != source.header || scratch_->source.rows != source.rows)
    scratch_ = std::make_shared<Scratch>(source, context_);
  return *scratch_;
}

Rows Job::run(const Grid& source, const std::string& sql, double seconds) {
  constexpr std::size_t most_traced_rows = 200;
  try {
    refuse_ai_functions(sql);
    const QueryOptions options{.evidence = false, .seconds = seconds, .result_bytes = 200'000'000};
    auto result =
        loaded(source).queries.run(sql, context_.reader, options, context_.control).result;
    const auto left_out = result.rows.size() - std::min(result.rows.size(), most_traced_rows);
    trace("sql", sql,
          pipe_text(first_rows(grid_of(result), most_traced_rows)) +
              (left_out > 0 ? concat("\nand ", left_out, " more rows") : ""));
    return result;
  } catch (const SqlError& error) {
    trace("sql", sql, concat("failed: ", error.what()));
    throw StepFailed(concat("The model's query did not run. ", error.what()));
  }
}

std::optional<Rows> Job::try_run(const Grid& source, const std::string& sql) {
  try {
    return run(source, sql);
  } catch (const StepFailed&) {
    return std::nullopt;
  }
}

std::string Job::schema(const Grid& source, const Grid& sample) {
  const auto definitions = mapped(loaded(source).catalog.tables[0].columns, [](auto& column) {
    return concat(sql_name(column.name), " ", column.type);
  });
  auto text = concat(source.caption.empty() ? "" : "-- " + bar_line({source.caption}) + "\n",
                     "CREATE TABLE t (", join(definitions, ", "), ");");
  std::size_t row = 0;  // The sample keeps the table's order.
  for (const auto& cells : sample.rows) {
    while (source.rows.at(row) != cells) ++row;
    text += concat("\n-- ", row++, " | ", bar_line(cells));
  }
  count_as_read(sample);
  return text;
}

Texts Job::json_field(const std::string& object, const std::string& key) {
  const auto query = concat(
      "SELECT unnest(CASE WHEN json_type(v) = 'ARRAY' THEN json_extract_string(v, '$[*]') "
      "ELSE [json_extract_string(v, '$')] END) FROM (SELECT json_extract(try_cast(",
      sql_string(object), " AS JSON), ", sql_string("$." + key), ") AS v) WHERE v IS NOT NULL");
  return column_of(grid_of(context_.catalog.database->query(query)), 0);
}

}  // namespace rowsight::papers

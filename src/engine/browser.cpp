#include "engine/browser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "table/database.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::int64_t most_page_rows = 1000;

std::int64_t whole(const Value& value) { return std::get<std::int64_t>(value); }

std::vector<std::string> column_names_of(const TableDescription& table) {
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const auto& about : table.columns) names.push_back(about.column.name);
  return names;
}

std::string search_condition(const TableDescription& table, const std::string& search) {
  if (search.empty()) return "true";
  auto names = column_names_of(table);
  std::ranges::transform(names, names.begin(), sql_name);
  return fmt::format("contains(lower(concat_ws(chr(31), {})), lower({}))", join(names, ", "),
                     sql_string(search));
}

std::string sort_keys(const TableDescription& table, const TableView& view) {
  if (view.sort.empty()) return "_row";
  const auto names = column_names_of(table);
  if (std::ranges::count(names, view.sort) == 0)
    throw UsageError(
        fmt::format("There is no column '{}'{}", view.sort, did_you_mean(view.sort, names)));
  return fmt::format("{} {} NULLS LAST, _row", sql_name(view.sort),
                     view.descending ? "DESC" : "ASC");
}

}  // namespace

void check_window(Window window) {
  if (window.offset < 0 || window.limit < 0 || window.limit > most_page_rows)
    throw UsageError("The offset counts from 0, and the limit runs from 0 to 1,000.");
}

Page page_of(const Rows& result, Window window) {
  check_window(window);
  return {.rows = {result.columns, part_of(result.rows, window)}, .total = std::ssize(result.rows)};
}

Rows Browser::query(const std::string& sql) {
  return engine_.sql(*loaded_->tables, sql, {.evidence = false}, control_).result;
}

const TableDescription& Browser::table(const std::string& name) const {
  const auto& tables = loaded_->contents.tables;
  const auto found = std::ranges::find(tables, name, &TableDescription::name);
  if (found == tables.end()) throw NotFound(fmt::format("There is no table '{}'.", name));
  return *found;
}

Page Browser::fetch(const TableDescription& table, const std::vector<std::int64_t>& numbers) {
  Page page;
  for (const auto& about : table.columns) page.rows.columns.push_back(about.column);
  if (numbers.empty()) return page;
  // The range lets DuckDB pass over most of a large file.
  const auto [first, last] = std::ranges::minmax(numbers);
  auto found = query(fmt::format("FROM numbered.{} WHERE _row BETWEEN {} AND {} AND _row IN ({})",
                                 sql_name(table.name), first, last, fmt::join(numbers, ", ")));
  const auto width = table.columns.size();
  std::map<std::int64_t, const std::vector<Value>*> by_number;
  for (const auto& row : found.rows) by_number[whole(row[width])] = &row;
  for (const auto number : numbers) {
    if (!by_number.contains(number))
      throw Error(fmt::format("'{}' has changed since it was loaded; open it again.", table.name));
    auto& row = page.rows.rows.emplace_back(*by_number[number]);
    page.places.push_back({number, whole(row[width + 1])});
    row.resize(width);
  }
  return page;
}

Page Browser::page(const TableView& view, Window window) {
  check_window(window);
  const auto& about = table(view.table);
  const auto source = fmt::format("FROM numbered.{} WHERE {}", sql_name(about.name),
                                  search_condition(about, view.search));
  const auto total =
      view.search.empty() ? about.rows : whole(query("SELECT count(*) " + source).rows[0][0]);
  const auto offset = std::min(window.offset, total);
  std::vector<std::int64_t> numbers;
  if (view.search.empty() && view.sort.empty()) {
    for (auto row = offset; row < std::min(offset + window.limit, total); ++row)
      numbers.push_back(row + 1);
  } else {
    // Only the keys are sorted, however wide the rows are.
    const auto sorted = query(fmt::format("SELECT _row {} ORDER BY {} LIMIT {} OFFSET {}", source,
                                          sort_keys(about, view), window.limit, offset));
    for (const auto& row : sorted.rows) numbers.push_back(whole(row[0]));
  }
  auto page = fetch(about, numbers);
  page.total = total;
  return page;
}

std::vector<Rows> Browser::rows_of(std::span<const Evidence> evidence) {
  std::vector<Rows> rows(evidence.size());
  for (const auto& about : loaded_->contents.tables) {
    std::vector<std::int64_t> numbers;
    std::vector<Rows*> targets;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
      if (evidence[i].table != about.name || evidence[i].row < 1 || evidence[i].row > about.rows)
        continue;
      numbers.push_back(evidence[i].row);
      targets.push_back(&rows[i]);
    }
    auto found = fetch(about, numbers).rows;
    for (std::size_t i = 0; i < targets.size(); ++i)
      *targets[i] = {found.columns, {std::move(found.rows[i])}};
  }
  return rows;
}

void Browser::place(std::span<PlacedVerdict> verdicts, const std::string& sql) {
  if (verdicts.empty()) return;
  std::vector<std::size_t> sizes;
  std::vector<std::string> digests;
  for (const auto& placed : verdicts) {
    sizes.push_back(placed.verdict.text.size());
    digests.push_back(sql_string(sha256(placed.verdict.text)));
  }
  const auto is_named = [lower = ascii_lower(sql)](const std::string& name) {
    return lower.find(ascii_lower(name)) != std::string::npos;
  };
  // Where tables share a text, the one that the query names has the better claim.
  auto tables = loaded_->contents.tables;
  std::ranges::stable_partition(tables, is_named, &TableDescription::name);
  for (const auto& about : tables) {
    for (const auto& column : about.columns) {
      if (column.column.type != "VARCHAR" || !is_named(column.column.name)) continue;
      const auto found = query(fmt::format(
          "SELECT {0}, min(_row), arg_min(_source_row, _row) FROM numbered.{1} WHERE CASE WHEN "
          "strlen({0}) IN ({2}) THEN sha256({0}) IN ({3}) END GROUP BY 1",
          sql_name(column.column.name), sql_name(about.name), fmt::join(sizes, ","),
          fmt::join(digests, ",")));
      for (const auto& row : found.rows) {
        for (auto& placed : verdicts) {
          if (!placed.table.empty() || placed.verdict.text != std::get<std::string>(row[0]))
            continue;
          placed.table = about.name;
          placed.place = {whole(row[1]), whole(row[2])};
        }
      }
    }
  }
}

}  // namespace rowsight

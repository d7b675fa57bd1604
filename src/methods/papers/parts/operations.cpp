#include <algorithm>
#include <cstdlib>
#include <map>

#include "methods/papers/parts/tables.h"
#include "table/names.h"
#include "table/values/moment.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::papers {
namespace {

/// A number or a text; a column's keys are all of one kind.
using Key = std::optional<std::pair<double, std::string>>;

Key digits_key(const std::string& cell) {
  std::string kept = cell.starts_with('-') ? "-" : "";
  for (const char c : cell)
    if (load::is_digit(c) || (c == '.' && !mentions(kept, "."))) kept += c;
  if (kept.find_first_not_of("-.") == std::string::npos) return std::nullopt;
  return {{std::strtod(kept.c_str(), nullptr), ""}};
}

Key date_key(const std::string& cell) {
  const auto moment = load::read_moment(cell);
  const auto day = moment ? moment->day(load::DateOrder::mdy) : std::nullopt;
  if (!day) return std::nullopt;
  return {{static_cast<double>(*day * load::micros_per_day + moment->time), ""}};
}

Key text_key(const std::string& cell) { return cell.empty() ? Key() : Key({0, fold(cell)}); }

auto fitting_key(const Texts& cells) {
  std::size_t filled = 0;
  std::size_t dates = 0;
  std::size_t numbers = 0;
  for (const auto& cell : cells) {
    const auto lead = cell.substr(0, cell.find_first_of("0123456789"));
    filled += cell.empty() ? 0 : 1;
    dates += date_key(cell) ? 1 : 0;
    numbers += lead != cell && lead.find_first_not_of("+-.$€£¥ ") == std::string::npos ? 1 : 0;
  }
  return 2 * dates > filled ? date_key : 2 * numbers > filled ? digits_key : text_key;
}

}  // namespace

Texts column_of(const Grid& table, std::size_t column) {
  return mapped(table.rows, [&](const Texts& row) { return row[column]; });
}

Grid select_rows(const Grid& table, const Places& rows) {
  return {.caption = table.caption,
          .header = table.header,
          .rows = mapped(rows, [&](std::size_t row) { return table.rows[row]; })};
}

Grid select_columns(const Grid& table, const Places& columns) {
  const auto chosen = [&](const Texts& cells) {
    return mapped(columns, [&](std::size_t column) { return cells[column]; });
  };
  return {
      .caption = table.caption, .header = chosen(table.header), .rows = mapped(table.rows, chosen)};
}

Grid first_rows(const Grid& table, std::size_t count) {
  return select_rows(table, first_places(std::min(count, table.rows.size())));
}

Grid random_rows(const Grid& table, std::size_t count) {
  // Knuth's selection sampling over his generator, which draws alike on every platform.
  std::uint64_t state = table.rows.size();
  Places rows;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    if ((state >> 33U) % (table.rows.size() - row) < count - rows.size()) rows.push_back(row);
  }
  return select_rows(table, rows);
}

Grid add_column(Grid table, const std::string& name, const Texts& values) {
  table.header.push_back(name);
  table.header = column_names(table.header);
  for (std::size_t row = 0; row < table.rows.size(); ++row) table.rows[row].push_back(values[row]);
  return table;
}

Grid group_counts(const Grid& table, std::size_t column) {
  std::map<std::string, std::size_t> counts;
  for (const auto& row : table.rows) ++counts[row[column]];
  Grid groups{.header = {table.header[column], "count"}};
  for (const auto& [value, count] : counts) groups.rows.push_back({value, std::to_string(count)});
  return sort_by(sort_by(groups, 0, false, SortKey::fitting), 1, true, SortKey::digits);
}

Grid sort_by(const Grid& table, std::size_t column, bool descending, SortKey key) {
  const auto cells = column_of(table, column);
  const auto keys = mapped(cells, key == SortKey::digits ? digits_key : fitting_key(cells));
  auto rows = first_places(cells.size());
  std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
    if (keys[a] == keys[b]) return a < b;
    if (!keys[a] || !keys[b]) return keys[a].has_value();
    return (*keys[a] < *keys[b]) != descending;
  });
  return select_rows(table, rows);
}

Grid transposed(const Grid& table) {
  Grid turned{.caption = table.caption};
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    auto cells = column_of(table, column);
    cells.insert(cells.begin(), table.header[column]);
    if (column == 0)
      turned.header = column_names(cells);
    else
      turned.rows.push_back(cells);
  }
  return turned;
}

Grid sql_form(Grid table) {
  const Texts missing = {"-", "–", "—", "/"};
  table.header = mapped(table.header, ascii_lower);
  for (auto& row : table.rows)
    for (auto& cell : row) cell = has(missing, cell) ? "" : ascii_lower(cell);
  return table;
}

}  // namespace rowsight::papers

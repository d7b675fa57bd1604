#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "chart/chart.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::array<std::string_view, 4> kind_names = {"bar", "line", "scatter", "pie"};
constexpr std::size_t most_series = 8;
constexpr std::size_t most_bars = 100;
constexpr std::size_t most_points = 10'000;

using Row = std::vector<Value>;

/// Seconds since 1970 for an ISO month, date or timestamp.
std::optional<double> moment_of(const Value& cell) {
  const auto text = to_text(cell);
  for (const auto* format : {"%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d", "%Y-%m"}) {
    std::tm parts{.tm_mday = 1};
    const char* end = text.find('-') == 4 ? strptime(text.c_str(), format, &parts) : nullptr;
    if (end != nullptr && (*end == '\0' || *end == '.' || *end == '+'))
      return static_cast<double>(timegm(&parts));
  }
  return std::nullopt;
}

/// Whether the column has values, and `read` takes each of them.
bool holds(const Rows& rows, std::size_t column, std::optional<double> (*read)(const Value&)) {
  bool some = false;
  for (const auto& row : rows.rows) {
    if (is_null(row[column])) continue;
    if (!read(row[column])) return false;
    some = true;
  }
  return some;
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (place == names.size()) names.push_back(name);
  return place;
}

/// What each column of a result does in its chart.
struct Roles {
  std::vector<std::size_t> labels;  ///< Together, the x axis.
  std::vector<std::size_t> numbers;
  std::optional<std::size_t> series;  ///< Its values name the series.
};

std::string label_of(const Row& row, const std::vector<std::size_t>& columns) {
  std::vector<std::string> parts;
  parts.reserve(columns.size());
  for (const auto column : columns)
    parts.push_back(is_null(row[column]) ? "(blank)" : to_text(row[column]));
  return join(parts, ", ");
}

std::size_t distinct(const Rows& rows, const std::vector<std::size_t>& columns) {
  std::vector<std::string> seen;
  for (const auto& row : rows.rows) place_in(seen, label_of(row, columns));
  return seen.size();
}

Roles roles_in(const Rows& rows) {
  Roles roles;
  for (std::size_t column = 0; column < rows.columns.size(); ++column)
    (holds(rows, column, to_number) ? roles.numbers : roles.labels).push_back(column);
  // As from GROUP BY year, shop: a leading number is then the axis.
  const bool is_grouped =
      rows.columns.size() == 3 && !roles.numbers.empty() && roles.numbers.back() == 2 &&
      roles.numbers.size() < 3 && distinct(rows, {1}) <= most_series &&
      distinct(rows, {0}) < rows.rows.size() && distinct(rows, {0, 1}) == rows.rows.size() &&
      !std::holds_alternative<double>(rows.rows[0][1]);
  if (is_grouped) return {{0}, {2}, 1};
  if (roles.labels.empty() && roles.numbers.size() > 1 && rows.rows.size() > 1) {
    roles.labels = {0};
    roles.numbers.erase(roles.numbers.begin());
  }
  return roles;
}

/// Whether the column's whole numbers never fall, as years do, and repeat only between series.
bool is_sequence(const Rows& rows, const Roles& roles) {
  const auto column = roles.labels[0];
  for (std::size_t i = 0; i < rows.rows.size(); ++i) {
    if (!std::holds_alternative<std::int64_t>(rows.rows[i][column])) return false;
    if (!roles.series && i > 0 &&
        to_number(rows.rows[i][column]) <= to_number(rows.rows[i - 1][column]))
      return false;
  }
  return true;
}

/// A few shares that add up to 1 or 100.
bool is_whole(const Rows& rows, const Roles& roles) {
  if (roles.numbers.size() != 1 || roles.series || rows.rows.size() < 2 ||
      rows.rows.size() > most_series)
    return false;
  double sum = 0;
  for (const auto& row : rows.rows) {
    const double share = to_number(row[roles.numbers[0]]).value_or(-1);
    if (share < 0) return false;
    sum += share;
  }
  return std::abs(sum - 1) < 0.005 || std::abs(sum - 100) < 0.5;
}

ChartKind fitting_kind(const Rows& rows, const Roles& roles) {
  if (roles.labels.size() == 1 && rows.rows.size() > 2) {
    const auto x = roles.labels[0];
    if (holds(rows, x, moment_of) || is_sequence(rows, roles)) return ChartKind::line;
    if (holds(rows, x, to_number)) return ChartKind::scatter;
  }
  return is_whole(rows, roles) ? ChartKind::pie : ChartKind::bar;
}

/// One row of numbers: a bar for each column.
Chart across(const Rows& rows, const Roles& roles, const std::string& title) {
  Chart chart{.title = title, .series = {{}}};
  for (const auto column : roles.numbers) {
    chart.series[0].points.push_back(
        {static_cast<double>(chart.categories.size()), *to_number(rows.rows[0][column])});
    chart.categories.push_back(rows.columns[column].name);
  }
  return chart;
}

}  // namespace

std::string_view chart_kind_name(ChartKind kind) {
  return kind_names[static_cast<std::size_t>(kind)];
}

std::optional<ChartKind> chart_kind_named(std::string_view name) {
  const auto found = std::ranges::find(kind_names, name);
  if (found == kind_names.end()) return std::nullopt;
  return static_cast<ChartKind>(found - kind_names.begin());
}

std::optional<Chart> chart_of(const Rows& rows, const std::string& title,
                              std::optional<ChartKind> kind) {
  if (rows.rows.size() > most_points) return std::nullopt;
  const auto roles = roles_in(rows);
  if (roles.numbers.empty() || roles.numbers.size() > most_series) return std::nullopt;
  if (roles.labels.empty())
    return rows.rows.size() == 1 ? std::optional(across(rows, roles, title)) : std::nullopt;

  const auto x = roles.labels[0];
  Chart chart{.kind = kind ? *kind : fitting_kind(rows, roles),
              .title = title,
              .x_label = rows.columns[x].name,
              .y_label = roles.numbers.size() == 1 ? rows.columns[roles.numbers[0]].name : ""};
  const bool has_axes = chart.kind == ChartKind::line || chart.kind == ChartKind::scatter;
  if (!has_axes && rows.rows.size() > most_bars) return std::nullopt;
  const auto position = !has_axes                   ? nullptr
                        : holds(rows, x, moment_of) ? moment_of
                        : holds(rows, x, to_number) ? to_number
                                                    : nullptr;
  chart.from_zero = chart.kind != ChartKind::scatter;
  std::vector<std::string> names;
  for (const auto& row : rows.rows) {
    const auto label = label_of(row, roles.labels);
    if (!roles.series && position == nullptr) chart.categories.push_back(label);
    const auto at = position != nullptr ? position(row[x])
                    : roles.series      ? static_cast<double>(place_in(chart.categories, label))
                                        : static_cast<double>(chart.categories.size() - 1);
    if (!at) continue;
    if (chart.kind == ChartKind::line || (has_axes && position != to_number))
      chart.x_ticks.push_back({*at, label});
    for (const auto column : roles.numbers) {
      const auto name = roles.series               ? label_of(row, {*roles.series})
                        : roles.numbers.size() > 1 ? rows.columns[column].name
                                                   : "";
      const auto series = place_in(names, name);
      if (series == chart.series.size()) chart.series.push_back({name});
      if (const auto y = to_number(row[column])) chart.series[series].points.push_back({*at, *y});
    }
  }
  return chart;
}

}  // namespace rowsight

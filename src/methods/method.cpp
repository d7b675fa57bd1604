#include "methods/method.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "methods/auto.h"
#include "methods/text_to_sql.h"
#include "util/text.h"

namespace rowsight {
namespace {

const std::map<std::string, Method, std::less<>>& methods() {
  static const std::map<std::string, Method, std::less<>> known = {
      {"auto", auto_method},
      {"text-to-sql", text_to_sql},
  };
  return known;
}

std::string cell_text(const Value& cell) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "Yes" : "No";
  // Twelve digits hide the noise that sums of binary fractions leave.
  if (const auto* real = std::get_if<double>(&cell); real != nullptr && *real != std::round(*real))
    return fmt::format("{:.12g}", *real);
  return is_null(cell) ? "blank" : to_text(cell);
}

}  // namespace

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const auto& [name, method] : methods()) names.push_back(name);
  return names;
}

Method find_method(std::string_view name) {
  const auto found = methods().find(name);
  if (found == methods().end())
    throw UsageError(
        fmt::format("There is no method '{}'; choose from {}.", name, join(method_names(), ", ")));
  return found->second;
}

std::string answer_text(const Rows& result) {
  constexpr std::size_t most_listed = 12;
  if (result.rows.empty()) return "No rows";
  if (result.rows.size() > most_listed) return fmt::format("{} rows", result.rows.size());
  const bool pairs = result.rows.size() > 1 && result.columns.size() == 2;
  std::vector<std::string> items;
  items.reserve(result.rows.size());
  for (const auto& row : result.rows)
    items.push_back(cell_text(row.at(0)) + (pairs ? ": " + cell_text(row[1]) : ""));
  return join(items, ", ");
}

double mean_certainty(const std::vector<double>& certainties) {
  if (certainties.empty()) return 1;
  return std::reduce(certainties.begin(), certainties.end()) /
         static_cast<double>(certainties.size());
}

Answer answer_from(const std::string& sql, QueryResult outcome) {
  return {.status = outcome.failed_readings > 0 ? Status::unsure : Status::answered,
          .text = answer_text(outcome.result),
          .result = std::move(outcome.result),
          .sql = sql,
          .evidence = std::move(outcome.evidence),
          .notices = std::move(outcome.notices),
          .usage = {.rows_read = outcome.rows_read}};
}

}  // namespace rowsight

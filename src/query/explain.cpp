#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "query/guard.h"
#include "util/text.h"

namespace rowsight {
namespace {

std::optional<std::string> between(std::string_view text, std::string_view before,
                                   std::string_view after) {
  auto start = text.find(before);
  if (start == std::string_view::npos) return std::nullopt;
  start += before.size();
  const auto end = text.find(after, start);
  if (end == std::string_view::npos) return std::nullopt;
  return std::string(text.substr(start, end - start));
}

std::optional<std::string> unknown_column(const std::string& message) {
  if (auto name = between(message, "Referenced column \"", "\" not found")) return name;
  if (auto name = between(message, "Referenced column \"", "\" was not found")) return name;
  if (auto name = between(message, "Referenced column ", " not found")) return name;
  if (auto name = between(message, "does not have a column named \"", "\"")) return name;
  return between(message, "Column \"", "\" in EXCLUDE list not found");
}

/// The columns of the tables that the query reads, and the names that it gives.
std::vector<std::string> known_columns(const Node& query, const Catalog& catalog) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name) {
    if (!name.empty() && std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  };
  walk(query, [&](const Node& node) {
    if (node.contains("class")) add(field(node, "alias"));
    if (!is_type(node, "BASE_TABLE") || !node.contains("table")) return;
    for (const auto& column : catalog.tables[node["table"]].columns) add(column.name);
  });
  return names;
}

std::string explain_column(const std::string& name, std::vector<std::string> known) {
  if (name == "_row" || name == "_source_row")
    return fmt::format("The column '{}' is only in the numbered tables; write FROM numbered.t.",
                       name);
  if (known.empty())
    return fmt::format("There is no column '{}'; add FROM t, or put text in single quotes.", name);
  if (std::ranges::count(known, name) > 0)
    return fmt::format(
        "The column '{}' is not there at that place in the query; check the table "
        "or subquery that it should come from.",
        name);
  auto ending = did_you_mean(name, known);
  if (ending == ".") {
    std::ranges::transform(known, known.begin(), sql_name);
    ending = fmt::format("; the columns are {}, and text goes in single quotes.",
                         abbreviate(join(known, ", "), 300));
  }
  return fmt::format("There is no column '{}'{}", name, ending);
}

std::string explain_function(const std::string& name, const std::string& message) {
  std::vector<std::string> known = {"ai_filter",   "ai_extract", "ai_number",
                                    "ai_classify", "ai_score",   "ai_summarize"};
  if (auto nearest = between(message, "Did you mean \"", "\"");
      nearest && std::ranges::count(known, *nearest) == 0)
    known.push_back(*nearest);
  const auto ending = did_you_mean(name, known);
  return fmt::format("There is no function '{}'{}", name,
                     ending == "." ? "; docs/sql.md lists what a query can use." : ending);
}

/// Without the error's class, the lists of candidates and the excerpt of the query.
std::string first_line(const std::string& message) {
  auto line = message.substr(0, message.find('\n'));
  if (const auto colon = line.find(" Error: "); colon < 30) line.erase(0, colon + 8);
  line = abbreviate(trim(line), 400);
  while (line.ends_with('.') || line.ends_with('!')) line.pop_back();
  return replace_all(line, ". You might need to", "; you might need to");
}

}  // namespace

std::string explain(const std::string& message, const Node& query, const Catalog& catalog) {
  if (message.starts_with("Out of Memory"))
    return "The query needs more memory than it may use; filter or aggregate earlier.";
  if (auto name = unknown_column(message))
    return explain_column(*name, known_columns(query, catalog));
  if (auto name = between(message, "Function with name ", " does not exist"))
    return explain_function(*name, message);
  if (message.starts_with("Conversion Error"))
    return fmt::format("The query failed: {}; try_cast gives NULL for such values.",
                       first_line(message));
  return fmt::format("The query failed: {}.", first_line(message));
}

}  // namespace rowsight

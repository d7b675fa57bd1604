#include "query/evidence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_chosen_quotes = 20;
constexpr std::size_t quote_bytes = 200;

/// A column to quote from, and what the query asked about it.
struct Candidate {
  std::size_t column = 0;
  std::optional<ReadTask> task;
};

std::optional<std::size_t> column_of(const Node& node, const Table& table) {
  if (is_class(node, "POSITIONAL_REFERENCE") && node["index"] <= table.columns.size())
    return node["index"].get<std::size_t>() - 1;
  const auto name = column_name(node);
  for (std::size_t i = 0; i < table.columns.size() && !name.empty(); ++i)
    if (ascii_lower(table.columns[i].name) == name) return i;
  return std::nullopt;
}

/// The most telling first: columns that were read, selected, tested, and then all others.
std::vector<Candidate> candidates_in(const Node& query, const Table& table) {
  std::vector<Candidate> candidates;
  const auto add = [&](const Node& part, const std::optional<ReadTask>& task = std::nullopt) {
    walk(part, [&](const Node& node) {
      if (const auto column = column_of(node, table)) candidates.push_back({*column, task});
    });
  };
  walk(query, [&](const Node& node) {
    if (is_ai_call(node)) add(node["children"][0], literal_task(node));
  });
  for (const auto* part : {"select_list", "where_clause"}) {
    walk(query, [&](const Node& node) {
      if (is_block(node)) add(node[part]);
    });
  }
  add(query);
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    candidates.push_back({column});
  return candidates;
}

/// The start of a long cell, or the part where it holds a text that the query looks for.
std::string excerpt(const std::string& cell, const Node& query) {
  if (cell.size() <= quote_bytes) return cell;
  const auto lower = ascii_lower(cell);
  auto found = std::string::npos;
  walk(query, [&](const Node& node) {
    if (const auto* literal = string_literal(node); literal != nullptr && literal->size() > 2)
      found = std::min(found, lower.find(ascii_lower(replace_all(*literal, "%", ""))));
  });
  const bool is_far = found != std::string::npos && found > quote_bytes / 2;
  const auto start = is_far ? std::min(found, cell.find(' ', found - quote_bytes / 2) + 1) : 0;
  auto quote = abbreviate(std::string_view(cell).substr(start), quote_bytes);
  if (cell.size() - start > quote_bytes) quote.resize(quote.size() - std::string_view("…").size());
  return quote;
}

class Quoter {
 public:
  Quoter(const Node& query, const Readings& readings, Reader& reader, Control& control)
      : query_(query), readings_(readings), reader_(reader), control_(control) {}

  std::string quote(const std::string& cell, const std::optional<ReadTask>& task) {
    const auto reading = task ? readings_.find(*task, cell) : std::nullopt;
    if (!reading) return excerpt(cell, query_);
    auto quote = chosen_++ < most_chosen_quotes ? ask_reader(cell, *task) : "";
    if (quote.empty() && task->kind != ReadKind::classify) quote = reading->text.value_or("");
    return !quote.empty() && cell.find(quote) != std::string::npos ? quote : excerpt(cell, query_);
  }

 private:
  std::string ask_reader(const std::string& cell, const ReadTask& task) {
    try {
      return reader_.quote(task, {&cell, 1}, control_).at(0);
    } catch (const Error&) {
      control_.throw_if_cancelled();
      return "";
    }
  }

  const Node& query_;
  const Readings& readings_;
  Reader& reader_;
  Control& control_;
  std::size_t chosen_ = 0;
};

/// The rows as the numbered table has them, by row number.
std::map<std::int64_t, std::vector<Value>> fetch(const Support& support, Catalog& catalog) {
  const auto& table = catalog.tables[support.table];
  auto found = catalog.database->query(fmt::format(
      "FROM numbered.{} WHERE _row IN ({})", sql_name(table.name), fmt::join(support.rows, ", ")));
  std::map<std::int64_t, std::vector<Value>> rows;
  for (auto& row : found.rows) {
    const auto number = std::get<std::int64_t>(row[table.columns.size()]);
    rows[number] = std::move(row);
  }
  return rows;
}

/// Drops rows that an earlier mention of the table has, and shares `most_evidence` out evenly.
void share_out(std::vector<Support>& all) {
  std::set<std::pair<std::size_t, std::int64_t>> seen;
  for (auto& support : all)
    std::erase_if(support.rows,
                  [&](std::int64_t row) { return !seen.emplace(support.table, row).second; });
  for (auto left = seen.size(); left > most_evidence; --left)
    std::ranges::max_element(all, {}, [](auto& support) {
      return support.rows.size();
    })->rows.pop_back();
  std::erase_if(all, [](const Support& support) { return support.rows.empty(); });
}

}  // namespace

void add_evidence(QueryResult& outcome, std::vector<Support> support, const Node& query,
                  Catalog& catalog, const Readings& readings, Reader& reader, Control& control) {
  std::int64_t count = 0;
  for (const auto& part : support) count += part.count;
  share_out(support);
  Quoter quoter(query, readings, reader, control);
  for (const auto& part : support) {
    const auto& table = catalog.tables[part.table];
    const auto candidates = candidates_in(query, table);
    const auto cells = fetch(part, catalog);
    for (const auto number : part.rows) {
      const auto& row = cells.at(number);
      const auto filled = std::ranges::find_if(
          candidates, [&](auto& candidate) { return !is_null(row[candidate.column]); });
      const auto& [column, task] = filled != candidates.end() ? *filled : candidates.front();
      outcome.evidence.push_back(
          {table.name, number, std::get<std::int64_t>(row[table.columns.size() + 1]),
           table.columns[column].name, quoter.quote(to_text(row[column]), task),
           row.size() > table.columns.size() + 2 ? to_text(row.back()) : ""});
    }
  }
  if (count > std::ssize(outcome.evidence)) {
    outcome.notices.push_back(fmt::format("The evidence lists {} of the {} rows behind the result.",
                                          outcome.evidence.size(), count));
  }
}

std::vector<std::string> load_notices(const Node& query, std::span<const Table> tables) {
  const bool selects_all = contains(query.value("select_list", query),
                                    [](const Node& node) { return is_class(node, "STAR"); });
  std::vector<std::string> notices;
  for (std::size_t place = 0; place < tables.size(); ++place) {
    const auto& table = tables[place];
    const auto reads_table = [&](const Node& node) {
      return is_type(node, "BASE_TABLE") && node.value("table", tables.size()) == place;
    };
    if (!contains(query, reads_table)) continue;
    for (const auto& notice : table.notices) {
      const auto names_column = [&](const Node& node) {
        const auto column = column_of(node, table);
        return column && table.columns[*column].name == notice.column;
      };
      if (notice.column.empty() || selects_all || contains(query, names_column))
        notices.push_back(notice.text);
    }
  }
  return notices;
}

}  // namespace rowsight

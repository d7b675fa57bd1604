#include "methods/text_to_sql.h"

#include <fmt/format.h>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr int sample_rows = 3;
constexpr std::size_t longest_cell = 100;
constexpr int longest_query = 200;

std::string comment_line(const std::vector<std::string>& cells) {
  return "-- " + replace_all(join(cells, " | "), "\n", " ") + "\n";
}

std::string schema_and_rows(const Table& table, Database& database) {
  std::vector<std::string> definitions;
  std::vector<std::string> names;
  for (const auto& column : table.columns) {
    names.push_back(sql_name(column.name));
    definitions.push_back(names.back() + " " + column.type);
  }
  const auto name = sql_name(table.name);
  auto text = table.caption.empty() ? "" : comment_line({table.caption});
  text +=
      fmt::format("CREATE TABLE {} ({});\n{}", name, join(definitions, ", "), comment_line(names));
  for (const auto& row : database.query(fmt::format("FROM {} LIMIT {}", name, sample_rows)).rows) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const auto& cell : row) cells.push_back(abbreviate(to_text(cell), longest_cell));
    text += comment_line(cells);
  }
  return text;
}

/// A server that cannot continue a begun reply starts afresh, perhaps inside a code fence.
std::string query_in(const std::string& start, std::string_view reply) {
  constexpr std::string_view fence = "```";
  if (const auto pieces = split(reply, fence); pieces.size() > 2)
    return query_in("", std::string_view(pieces[1]).substr(pieces[1].starts_with("sql") ? 3 : 0));
  reply = reply.substr(0, reply.find(fence));
  const auto lowered = ascii_lower(trim(reply));
  const bool whole = lowered.starts_with("select ") || lowered.starts_with("with ");
  std::string query(trim((whole ? "" : start) + std::string(reply)));
  if (query.ends_with(';')) query.pop_back();
  return query;
}

}  // namespace

Answer text_to_sql(MethodContext& context, const std::string& question) {
  std::string tables;
  for (const auto& table : context.catalog.tables)
    tables += schema_and_rows(table, *context.catalog.database);
  const GenerateRequest request{
      .prompt = make_prompt("methods/text_to_sql", {{"tables", tables}, {"question", question}}),
      .max_tokens = longest_query,
      .stop = {";\n"}};
  const auto reply = context.model.generate({&request, 1}, context.control).at(0);
  if (!reply.error.empty()) throw Error(reply.error);
  if (reply.truncated) throw Error("The model's query did not end; try another method.");
  const auto sql = query_in(request.prompt.reply_start, reply.text);
  return answer_from(sql, context.queries.run(sql, context.reader, {}, context.control));
}

}  // namespace rowsight

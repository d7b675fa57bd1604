#include "methods/text_to_sql.h"

#include <fmt/format.h>

#include "model/replies.h"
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
  const auto sql = sql_in_reply(reply.text, request.prompt.reply_start);
  return answer_from(sql, context.queries.run(sql, context.reader, {}, context.control));
}

}  // namespace rowsight

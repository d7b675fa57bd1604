#include <fmt/format.h>

#include "engine/render/terminal.h"
#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t widest_value = 24;

std::string values_of(const ColumnDescription& about) {
  const auto brief = [](const Value& value) { return fit(cell_line(value), widest_value); };
  std::vector<std::string> parts;
  parts.reserve(about.commonest.size());
  for (const auto& common : about.commonest)
    parts.push_back(fmt::format("{} ({})", brief(common.value), common.count));
  if (!parts.empty()) return join(parts, ", ");
  if (about.role == Role::free_text)
    return fmt::format("{:.0f} characters on average", about.mean_length.value_or(0));
  if (!is_null(about.min)) parts.push_back(brief(about.min) + " to " + brief(about.max));
  if (about.mean && about.role == Role::measure) parts.push_back("mean " + cell_line(*about.mean));
  return join(parts, ", ");
}

std::string render_table(const TableDescription& table, const Style& style) {
  Rows columns{.columns = {{"column"}, {"type"}, {"role"}, {"missing"}, {"distinct"}, {"values"}}};
  for (const auto& about : table.columns) {
    columns.rows.push_back({about.column.name, about.column.type,
                            std::string(role_name(about.role)), about.missing, about.distinct,
                            values_of(about)});
  }
  auto text = fmt::format("{}: {}, {}{}\n", bold(one_line(table.name), style),
                          counted(table.rows, "row"), counted(std::ssize(table.columns), "column"),
                          table.source.empty() ? "" : ", from " + one_line(table.source));
  if (!table.caption.empty()) text += printable(table.caption) + "\n";
  text += "\n" + render_rows(columns, style);
  return table.notices.empty() ? text : text + "\n" + render_notices(table.notices);
}

}  // namespace

std::string render_tables(std::span<const TableDescription> tables, const Style& style) {
  std::vector<std::string> parts;
  for (const auto& table : tables) parts.push_back(render_table(table, style));
  return join(parts, "\n");
}

}  // namespace rowsight

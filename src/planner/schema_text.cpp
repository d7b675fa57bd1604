#include "planner/schema_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/text.h"

namespace rowsight {
namespace {

constexpr std::size_t most_columns = 40;
constexpr std::size_t longest_name = 120;

std::string one_line(std::string_view text, std::size_t bytes) {
  return replace_all(replace_all(abbreviate(text, bytes), "\n", " "), "\r", " ");
}

std::string content_of(const Field& field, const Profile& profile) {
  if (field.kind == Kind::prose) return "free text";
  if (field.kind == Kind::truth) return "true/false";
  if (field.flag()) return "0/1";
  if (field.kind == Kind::number) return field.identifier() ? "id" : "number";
  if (field.kind != Kind::text) return field.kind == Kind::date ? "date" : "time";

  const auto& values = profile.values.of(field);
  const std::size_t wanted = shows_all_values(field, profile)
                                 ? values.size()
                                 : std::min<std::size_t>(values.size(), field.identifier() ? 1 : 2);
  std::string samples;
  std::size_t shown = 0;
  for (; shown < wanted; ++shown)
    samples += (shown > 0 ? ", " : "") + sql_string(one_line(values[shown].text, 30));
  if (shown == 0) return "text";
  return shown < values.size() ? samples + ", ..." : samples;
}

}  // namespace

bool shows_all_values(const Field& field, const Profile& profile) {
  constexpr std::size_t most_bytes = 90;
  const auto& values = profile.values.of(field);
  if (values.size() > 8 || field.kind != Kind::text || field.identifier()) return false;
  std::size_t bytes = 0;
  for (const auto& value : values) bytes += value.text.size() + 4;
  return bytes <= most_bytes;
}

std::vector<const Field*> shown_columns(const Grounding& grounding) {
  std::vector<const Field*> columns;
  for (const auto& field : grounding.profile.fields)
    if (field.plain() && field.sql.size() <= longest_name) columns.push_back(&field);
  if (columns.size() <= most_columns) return columns;
  auto ranked = columns;
  std::ranges::stable_sort(ranked, std::greater(), [&](const Field* field) {
    const auto names_value = [&](const Condition& condition) {
      return condition.field == field && condition.kind == "value";
    };
    return grounding.mention(*field).share +
           (std::ranges::any_of(grounding.conditions, names_value) ? 1 : 0);
  });
  ranked.resize(most_columns);
  std::erase_if(columns, [&](const Field* field) {
    return std::ranges::find(ranked, field) == ranked.end();
  });
  return columns;
}

std::string schema_text(const Grounding& grounding) {
  const auto& profile = grounding.profile;
  std::vector<std::vector<std::string>> columns(profile.tables.size());
  for (const auto* field : shown_columns(grounding))
    columns[field->table].push_back(
        fmt::format("{} ({})", sql_name(field->column->column.name), content_of(*field, profile)));
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const auto& table = profile.tables[index];
    const auto about = table.caption.empty() ? "" : " (" + one_line(table.caption, 160) + ")";
    if (!columns[index].empty())
      lines.push_back(
          fmt::format("{}{}: {}", sql_name(table.name), about, join(columns[index], ", ")));
  }
  return join(lines, "\nTable ");
}

}  // namespace rowsight

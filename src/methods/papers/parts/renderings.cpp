#include <array>
#include <charconv>

#include "methods/papers/parts/tables.h"
#include "table/export.h"
#include "table/formats/markdown.h"
#include "table/formats/spool.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::papers {
namespace {

using load::one_line;

std::string caption_line(const Grid& table, std::string_view mark) {
  return table.caption.empty() ? "" : concat(mark, one_line(table.caption), "\n");
}

std::string column_letters(std::size_t column) {
  constexpr std::size_t letters = 26;
  return (column < letters ? "" : column_letters(column / letters - 1)) +
         static_cast<char>('A' + column % letters);
}

}  // namespace

std::string cell_text(const Value& cell) {
  if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "yes" : "no";
  const auto* real = std::get_if<double>(&cell);
  if (real == nullptr) return to_text(cell);
  constexpr int noiseless_digits = 15;
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), *real,
                                       std::chars_format::general, noiseless_digits)
                             .ptr};
}

Grid grid_of(const Rows& rows) {
  return {.header = mapped(rows.columns, [](const Column& column) { return column.name; }),
          .rows = mapped(rows.rows, [](const auto& row) { return mapped(row, cell_text); })};
}

std::string bar_line(const Texts& cells) {
  return join(mapped(cells, [](auto& cell) { return replace_all(one_line(cell), "|", "\\|"); }),
              " | ");
}

Texts bar_items(std::string_view line) {
  Texts items;
  for (const auto& piece : split(line, "|")) {
    if (!items.empty() && items.back().ends_with('\\')) {
      items.back().back() = '|';
      items.back() += piece;
    } else {
      items.push_back(piece);
    }
  }
  return mapped(items, [](auto& item) { return std::string(trim(item)); });
}

std::string pipe_text(const Grid& table) {
  auto text = concat(caption_line(table, "caption: "), "columns: ", bar_line(table.header));
  for (std::size_t i = 0; i < table.rows.size(); ++i)
    text += concat("\nrow ", i + 1, ": ", bar_line(table.rows[i]));
  return text;
}

std::string markdown_text(const Grid& table) {
  auto text = concat(caption_line(table, "# "), "| ", bar_line(table.header), " |\n|");
  for (std::size_t i = 0; i < table.header.size(); ++i) text += "---|";
  for (const auto& row : table.rows) text += concat("\n| ", bar_line(row), " |");
  return text;
}

std::string columnwise_text(const Grid& table) {
  const auto lines = mapped(first_places(table.header.size()), [&](std::size_t column) {
    return concat(json_value(table.header[column]), ": [",
                  join(mapped(column_of(table, column), json_value), ", "), "]");
  });
  return concat(caption_line(table, "caption: "), "{", join(lines, ",\n "), "}");
}

std::string addressed_text(const Grid& table) {
  const auto lines = mapped(first_places(table.rows.size() + 1), [&](std::size_t row) {
    const auto& cells = row == 0 ? table.header : table.rows[row - 1];
    return bar_line(mapped(first_places(cells.size()), [&](std::size_t column) {
      return concat(column_letters(column), row + 1, ": ", cells[column]);
    }));
  });
  return caption_line(table, "caption: ") + join(lines, "\n");
}

std::string groups_text(const Grid& table, std::size_t column) {
  auto text = concat("\nRows for each ", one_line(table.header[column]), ":");
  for (const auto& group : group_counts(table, column).rows)
    text += concat("\n", group[0].empty() ? "(blank)" : one_line(group[0]), ": ", group[1]);
  return text;
}

std::optional<Grid> markdown_table(std::string_view text) {
  // The loader leaves blank rows out, so each row gains a first cell, which fits a rule as well.
  const auto marked = replace_all(concat("\n", trim(text)), "\n|", "\n|:|");
  const Control control;
  const load::Workspace workspace{std::filesystem::temp_directory_path(), control};
  const auto sheets = load::read_markdown(marked, workspace);
  if (sheets.empty()) return std::nullopt;
  const auto& header = *sheets[0].header;
  Grid table{.header = {header.begin() + 1, header.end()}};
  bool even = header[0] == ":";
  load::for_each_row(sheets[0].open(), [&](const load::Row& row) {
    even = even && row.cells.size() == header.size();
    auto& cells = table.rows.emplace_back();
    for (const auto cell : row.cells.subspan(1)) cells.emplace_back(cell.text());
  });
  return even ? std::optional(table) : std::nullopt;
}

}  // namespace rowsight::papers

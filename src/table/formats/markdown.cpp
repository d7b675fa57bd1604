#include "table/formats/markdown.h"

#include <utility>

#include "table/formats/spool.h"
#include "table/limits.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// Walks through trimmed lines.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::string_view peek() const { return trim_cell(raw()); }
  [[nodiscard]] std::int64_t number() const { return number_; }
  std::string_view take() {
    const auto line = raw();
    rest_.remove_prefix(line.size());
    take_prefix(rest_, "\r");
    take_prefix(rest_, "\n");
    ++number_;
    return trim_cell(line);
  }

 private:
  [[nodiscard]] std::string_view raw() const {
    return rest_.substr(0, rest_.find_first_of("\r\n"));
  }

  std::string_view rest_;
  std::int64_t number_ = 0;  ///< Of the line last taken.
};

bool is_rule(std::string_view line) {
  return line.find_first_not_of("|-:+ \t") == nowhere && line.find('|') != nowhere &&
         line.find('-') != nowhere;
}

/// Without emphasis, code marks or a link around the whole of it.
std::string plain_text(std::string_view cell) {
  cell = trim_cell(cell);
  for (const std::string_view mark : {"**", "__", "*", "_", "`"}) {
    if (cell.size() > 2 * mark.size() && cell.starts_with(mark) &&
        cell.find(mark, mark.size()) == cell.size() - mark.size()) {
      cell = cell.substr(mark.size(), cell.size() - 2 * mark.size());
    }
  }
  const auto target = cell.find("](");
  if (cell.starts_with('[') && target != nowhere && cell.find(')', target) == cell.size() - 1) {
    cell = cell.substr(1, target - 1);
  }
  return replace_all(cell, "<br>", "\n");
}

std::vector<std::string> split_row(std::string_view line) {
  take_prefix(line, "|");
  std::vector<std::string> cells(1);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool escapes = line[i] == '\\' && i + 1 < line.size() &&
                         std::string_view("|\\*_`$").find(line[i + 1]) != nowhere;
    if (escapes || line[i] != '|') {
      cells.back() += line[escapes ? ++i : i];
    } else if (i + 1 < line.size()) {
      if (cells.size() == limit::columns) limit::refuse_columns();
      cells.emplace_back();
    }
  }
  for (auto& cell : cells) cell = plain_text(cell);
  return cells;
}

void read_rows(Lines& lines, Sheet& sheet, const Workspace& workspace) {
  Spool spool(workspace);
  while (lines.peek().find('|') != nowhere) {
    const auto line = lines.take();
    if (is_rule(line) && line.find("---") != nowhere) continue;
    const auto texts = split_row(line);
    const std::vector<Cell> cells(texts.begin(), texts.end());
    spool.add_unless_blank({cells, lines.number()}, lines.number());
  }
  sheet.open = spool.finish();
}

}  // namespace

bool has_markdown_table(std::string_view text) {
  for (Lines lines(text); !lines.done();) {
    const bool may_be_header = lines.take().find('|') != nowhere;
    if (may_be_header && is_rule(lines.peek()) && lines.peek().find("--") != nowhere) return true;
  }
  return false;
}

std::vector<Sheet> read_markdown(std::string_view text, const Workspace& workspace) {
  std::vector<Sheet> sheets;
  std::string heading;
  std::string paragraph;
  for (Lines lines(text); !lines.done();) {
    const auto line = lines.take();
    if (line.find('|') != nowhere && is_rule(lines.peek())) {
      limit::check_tables(sheets.size() + 1);
      lines.take();
      auto& sheet = sheets.emplace_back(Sheet{.name = heading, .header = split_row(line)});
      sheet.caption = trim(heading + "\n" + std::exchange(paragraph, ""));
      read_rows(lines, sheet, workspace);
    } else if (line.starts_with('#')) {
      heading = one_line(abbreviate(line.substr(std::min(line.find(' '), line.size())), 200));
      paragraph.clear();
    } else if (!line.empty() && !line.starts_with("```")) {
      paragraph = one_line(abbreviate(line, 500));
    }
  }
  return sheets;
}

}  // namespace rowsight::load

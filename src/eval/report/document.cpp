#include "eval/report/document.h"

#include <fmt/format.h>

#include <algorithm>

#include "util/markup.h"
#include "util/resources.h"
#include "util/text.h"

namespace rowsight {
namespace {

using Row = std::vector<std::string>;

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  return line;
}

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char byte : on_one_line(text)) {
    if (std::string_view("\\`*_[]<>|&#~$").find(byte) != std::string_view::npos) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

std::string markdown_row(const Row& cells) {
  std::string line = "|";
  for (const auto& cell : cells) line += " " + escape_markdown(cell) + " |";
  return line + "\n";
}

std::string html_row(const Row& cells, std::string_view tag, std::size_t text_columns) {
  std::string line = "<tr>";
  for (std::size_t i = 0; i < cells.size(); ++i)
    line += fmt::format("<{0}{1}>{2}</{0}>", tag, i < text_columns ? "" : " class=\"number\"",
                        escape_markup(cells[i]));
  return line + "</tr>\n";
}

}  // namespace

std::string to_text(const TextTable& table) {
  auto rows = table.rows;
  rows.insert(rows.begin(), table.header);
  std::vector<std::size_t> widths(table.header.size());
  for (const auto& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  std::string text;
  for (auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] = i < table.text_columns ? fmt::format("{:<{}}", on_one_line(row[i]), widths[i])
                                      : fmt::format("{:>{}}", row[i], widths[i]);
    text += join(row, "  ") + "\n";
  }
  return text;
}

Document::Document(std::string title)
    : title_(std::move(title)), markdown_("# " + escape_markdown(title_) + "\n\n") {}

void Document::heading(int level, std::string_view text) {
  markdown_ += fmt::format("{} {}\n\n", std::string(level, '#'), escape_markdown(text));
  body_ +=
      fmt::format("<h{0} id=\"part{1}\">{2}</h{0}>\n", level, ++sections_, escape_markup(text));
  if (level == 2)
    links_ += fmt::format(R"(<a href="#part{}">{}</a>)", sections_, escape_markup(text));
}

void Document::paragraph(std::string_view text) {
  markdown_ += escape_markdown(text) + "\n\n";
  body_ += "<p>" + escape_markup(text) + "</p>\n";
}

void Document::table(const TextTable& table) {
  if (table.rows.empty()) return;
  markdown_ += markdown_row(table.header) + "|";
  for (std::size_t i = 0; i < table.header.size(); ++i)
    markdown_ += i < table.text_columns ? "---|" : "---:|";
  markdown_ += "\n";
  body_ += "<div class=\"wide\"><table>\n" + html_row(table.header, "th", table.text_columns);
  for (const auto& row : table.rows) {
    markdown_ += markdown_row(row);
    body_ += html_row(row, "td", table.text_columns);
  }
  markdown_ += "\n";
  body_ += "</table></div>\n";
}

void Document::chart(const Chart& chart) { body_ += to_svg(chart) + "\n"; }

void Document::verbatim(std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  markdown_ += fmt::format("{0}\n{1}\n{0}\n\n", fence, text);
  body_ += "<pre>" + escape_markup(text) + "</pre>\n";
}

void Document::begin_fold(std::string_view summary) {
  const auto opening =
      fmt::format("<details><summary>{}</summary>\n\n", escape_markup(on_one_line(summary)));
  markdown_ += opening;
  body_ += opening;
}

void Document::end_fold() {
  markdown_ += "</details>\n\n";
  body_ += "</details>\n";
}

std::string Document::html() const {
  const auto frame = split(resource("src/eval/report/page.html.in"), "@CONTENT@");
  const auto title = escape_markup(title_);
  return fmt::format("{}<h1>{}</h1>\n<nav>{}</nav>\n{}{}",
                     replace_all(frame.at(0), "@TITLE@", title), title, links_, body_, frame.at(1));
}

}  // namespace rowsight

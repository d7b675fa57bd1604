#include "table/formats/html.h"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <charconv>

#include "table/formats/merges.h"
#include "table/formats/spool.h"
#include "table/limits.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

using Node = const xmlNode*;

std::string_view chars(const xmlChar* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool is_tag(Node node, std::string_view tags) {
  return node->type == XML_ELEMENT_NODE && is_one_of(chars(node->name), tags);
}

std::string_view attribute(Node node, std::string_view name) {
  for (const xmlAttr* entry = node->properties; entry != nullptr; entry = entry->next) {
    if (chars(entry->name) == name && entry->children != nullptr) {
      return chars(entry->children->content);
    }
  }
  return {};
}

/// Scripts, hidden sort keys and footnote marks.
bool is_unseen(Node node) {
  return is_tag(node, " script style template ") ||
         replace_all(attribute(node, "style"), " ", "").find("display:none") != std::string::npos ||
         (is_tag(node, " sup ") && has_word(attribute(node, "class"), " reference footnote "));
}

void gather_text(Node parent, std::string& text) {
  for (Node node = parent->children; node != nullptr; node = node->next) {
    if (node->type == XML_TEXT_NODE) text += chars(node->content);
    if (node->type != XML_ELEMENT_NODE || is_unseen(node)) continue;
    const auto* gap = is_tag(node, " br p div li td th ") ? " " : "";
    text += gap;
    gather_text(node, text);
    text += gap;
  }
}

std::string text_of(Node node) {
  std::string text;
  gather_text(node, text);
  return one_line(text);
}

int span(Node cell, std::string_view name) {
  const auto text = trim(attribute(cell, name));
  int count = 1;
  std::from_chars(text.data(), text.data() + text.size(), count);
  return std::clamp(count, 1, 65534);
}

/// The table's rows as shown, where the foot comes last wherever it is written.
void gather_rows(Node parent, std::vector<Node>& body, std::vector<Node>& foot) {
  for (Node node = parent->children; node != nullptr; node = node->next) {
    if (is_tag(node, " tr ")) body.push_back(node);
    if (is_tag(node, " thead tbody form ")) gather_rows(node, body, foot);
    if (is_tag(node, " tfoot ")) gather_rows(node, foot, foot);
  }
}

void add_row(Node row, std::int64_t number, Merges& merges, Spool& spool) {
  std::deque<std::string> texts;
  std::vector<Cell> cells;
  for (Node node = row->children; node != nullptr; node = node->next) {
    if (!is_tag(node, " td th ")) continue;
    const auto column = merges.next_free(cells.size(), number);
    if (column >= limit::columns) limit::refuse_columns();
    cells.resize(column);
    cells.emplace_back(texts.emplace_back(text_of(node)));
    const int across = span(node, "colspan");
    const int down = span(node, "rowspan");
    if (across > 1 || down > 1) {
      merges.start(cells.back(), column, column + across - 1, number + down - 1);
    }
  }
  merges.apply(cells, number);
  spool.add_unless_blank({cells, xmlGetLineNo(row)}, number);
}

class Page {
 public:
  explicit Page(const Workspace& workspace) : workspace_(workspace) {}

  void visit(Node parent, std::size_t depth) {
    if (depth > limit::nesting) limit::refuse_nesting();
    for (Node node = parent->children; node != nullptr; node = node->next) {
      if (node->type != XML_ELEMENT_NODE) continue;
      const auto tables_before = sheets.size();
      visit(node, depth + 1);
      if (is_tag(node, " h1 h2 h3 h4 h5 h6 ")) heading_ = abbreviate(text_of(node), 200);
      if (is_tag(node, " table ")) add_table(node, sheets.size() > tables_before);
    }
  }

  std::vector<Sheet> sheets;

 private:
  void add_table(Node table, bool holds_tables) {
    std::vector<Node> rows;
    std::vector<Node> foot;
    gather_rows(table, rows, foot);
    rows.insert(rows.end(), foot.begin(), foot.end());
    if (rows.empty() || (holds_tables && rows.size() <= 3)) return;
    limit::check_tables(sheets.size() + 1);

    Sheet sheet{.caption = heading_, .may_be_cover = true};
    for (Node node = table->children; node != nullptr; node = node->next) {
      if (is_tag(node, " caption ")) sheet.caption = text_of(node);
    }
    sheet.name = abbreviate(sheet.caption, 60);
    Spool spool(workspace_);
    Merges merges;
    std::int64_t number = 0;
    for (Node row : rows) {
      add_row(row, ++number, merges, spool);
      limit::check_size("a table", spool.bytes(), limit::held_bytes);
    }
    sheet.open = spool.finish();
    sheets.insert(holds_tables ? sheets.begin() : sheets.end(), std::move(sheet));
  }

  const Workspace& workspace_;
  std::string heading_;
};

}  // namespace

std::vector<Sheet> read_html(std::string_view text, const Workspace& workspace) {
  limit::check_size("the page", text.size(), limit::held_bytes);
  const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
      htmlReadMemory(text.data(), static_cast<int>(text.size()), nullptr, "UTF-8",
                     HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                         HTML_PARSE_HUGE | HTML_PARSE_BIG_LINES),
      xmlFreeDoc);
  Page page(workspace);
  if (document && xmlDocGetRootElement(document.get()) != nullptr) {
    page.visit(xmlDocGetRootElement(document.get()), 1);
  }
  return std::move(page.sheets);
}

}  // namespace rowsight::load

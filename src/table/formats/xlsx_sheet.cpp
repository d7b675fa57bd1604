#include "table/formats/xlsx_sheet.h"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>

#include "table/formats/merges.h"
#include "table/formats/spool.h"
#include "table/limits.h"

namespace rowsight::load {
namespace {

/// Office writes characters that XML cannot hold as _x000D_.
void unescape(std::string& text) {
  auto at = text.find("_x");
  if (at == std::string::npos) return;
  std::string plain;
  std::size_t copied = 0;
  for (; at != std::string::npos && at + 7 <= text.size(); at = text.find("_x", at + 1)) {
    std::uint16_t unit = 0;
    const char* digits = text.data() + at + 2;
    if (at < copied || digits[4] != '_' ||
        std::from_chars(digits, digits + 4, unit, 16).ptr != digits + 4) {
      continue;
    }
    plain.append(text, copied, at - copied);
    copied = at + 7;
    const bool before_line_feed = unit == '\r' && text[copied] == '\n';
    if (!before_line_feed) icu::UnicodeString(static_cast<char16_t>(unit)).toUTF8String(plain);
  }
  text = plain.append(text, copied);
}

/// Collects the text of `<v>` and `<t>` elements, but not of phonetic hints.
class TextCollector : public XmlHandler {
 public:
  void open(std::string_view name, Attributes /*attributes*/) override {
    if (name == "rPh") phonetic_ = true;
    collecting_ = !phonetic_ && (name == "v" || name == "t");
  }
  void close(std::string_view name) override {
    if (name == "rPh") phonetic_ = false;
    collecting_ = false;
  }
  void text(std::string_view piece) override {
    if (collecting_) collected_ += piece;
    if (collected_.size() > limit::cell_bytes) limit::refuse_cell();
  }

 protected:
  std::string collected_;

 private:
  bool collecting_ = false;
  bool phonetic_ = false;
};

class SharedStrings : public TextCollector {
 public:
  void close(std::string_view name) override {
    TextCollector::close(name);
    if (name != "si") return;
    unescape(collected_);
    bytes_ += sizeof(std::string) + strings.emplace_back(collected_).size();
    limit::check_size("the workbook's text", bytes_, limit::held_bytes);
    collected_.clear();
  }

  std::deque<std::string> strings;

 private:
  std::size_t bytes_ = 0;
};

struct Address {
  std::size_t column = 0;  ///< From 0.
  std::int64_t row = 0;
};

/// From "C6".
Address address_of(std::string_view name) {
  std::size_t column = 0;
  for (int letters = 0; letters < 4 && !name.empty() && name[0] >= 'A'; ++letters) {
    column = column * 26 + (name[0] & 0x1f);
    name.remove_prefix(1);
  }
  return {std::max<std::size_t>(column, 1) - 1, leading_number(name)};
}

struct Range {
  Address first;
  Address last;
};

void check_size(const Spool& spool) {
  limit::check_size("a sheet", spool.bytes(), limit::sheet_bytes);
}

class Worksheet : public TextCollector {
 public:
  Worksheet(const Workbook& workbook, const Workspace& workspace)
      : spool(workspace), workbook_(workbook) {}

  void open(std::string_view name, Attributes attributes) override {
    if (name == "c") {
      start_cell(attributes);
    } else if (name == "f") {
      formula_ = true;
    } else if (name == "row") {
      const auto number = leading_number(attributes["r"]);
      row_ = number > 0 ? number : row_ + 1;
      next_column_ = 0;
    } else if (name == "mergeCell") {
      const auto range = attributes["ref"];
      merges.push_back({address_of(range), address_of(range.substr(range.find(':') + 1))});
    } else {
      TextCollector::open(name, attributes);
    }
  }

  void close(std::string_view name) override {
    TextCollector::close(name);
    if (name == "c") end_cell();
    if (name != "row") return;
    spool.add_unless_blank({cells_, row_}, row_);
    check_size(spool);
    cells_.clear();
  }

  Spool spool;
  std::vector<Range> merges;
  std::int64_t first_unsaved_formula = 0;  ///< Its row.

 private:
  void start_cell(Attributes attributes) {
    const auto address = attributes["r"];
    column_ = address.empty() ? next_column_ : address_of(address).column;
    next_column_ = column_ + 1;
    type_ = attributes["t"];
    style_ = leading_number(attributes["s"]);
    formula_ = false;
    collected_.clear();
  }

  void end_cell() {
    if (collected_.empty()) {
      if (formula_ && type_ != "str" && first_unsaved_formula == 0) first_unsaved_formula = row_;
      return;
    }
    if (column_ >= limit::columns) limit::refuse_columns();
    if (cells_.size() <= column_) cells_.resize(column_ + 1);
    if (texts_.size() <= column_) texts_.resize(column_ + 1);
    cells_[column_] = read_cell(texts_[column_]);
  }

  Cell read_cell(std::string& storage) {
    const std::string_view type = type_;
    if (type == "s") {
      const std::size_t index = leading_number(collected_);
      if (index < workbook_.shared_strings.size()) return Cell(workbook_.shared_strings[index]);
      throw Error("the workbook has lost some of its text; save it again from Excel");
    }
    if (type == "b") return Cell(collected_ == "0" || collected_ == "false" ? "FALSE" : "TRUE");
    if (!type.empty() && type != "n") {
      unescape(storage = collected_);
      return Cell(storage);
    }
    const auto format =
        style_ < workbook_.styles.size() ? workbook_.styles[style_] : NumberFormat();
    storage = format.spell(collected_, workbook_.counts_from_1904);
    if (format.meaning != NumberFormat::Meaning::duration) return Cell(storage, Origin::stored);
    // Spelled 3:45:00, which is not taken for a time of day.
    return Cell(std::string_view(storage).substr(storage.find(':') == 2 && storage[0] == '0'));
  }

  const Workbook& workbook_;
  std::int64_t row_ = 0;
  std::size_t column_ = 0;
  std::size_t next_column_ = 0;
  std::string type_;
  std::size_t style_ = 0;
  bool formula_ = false;
  std::vector<Cell> cells_;
  std::deque<std::string> texts_;  ///< By column. A deque, since cells point into it as it grows.
};

/// A second pass, since a sheet lists its merges after its rows.
std::function<ReadBlock()> apply_merges(const ReadBlock& read, std::vector<Range> ranges,
                                        const Workspace& workspace) {
  std::ranges::sort(ranges, {}, [](const Range& range) { return range.first.row; });
  auto next = ranges.begin();
  Merges merges;
  Spool spool(workspace);
  std::vector<Cell> cells;
  for_each_row(read, [&](const Row& row) {
    for (; next != ranges.end() && next->first.row <= row.line; ++next) {
      const auto [first, last] = *next;
      if (first.row == row.line && last.column >= first.column) {
        merges.start(row[first.column], first.column, last.column, last.row);
      }
    }
    cells.assign(row.cells.begin(), row.cells.end());
    merges.apply(cells, row.line);
    spool.add({cells, row.line, row.after_blank});
    check_size(spool);
  });
  return spool.finish();
}

}  // namespace

int leading_number(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::deque<std::string> read_shared_strings(const Package& package, const std::string& part) {
  SharedStrings handler;
  package.parse(part, handler);
  return std::move(handler.strings);
}

Sheet read_worksheet(const Package& package, const std::string& part, const Workbook& workbook,
                     const Workspace& workspace) {
  Worksheet handler(workbook, workspace);
  package.parse(part, handler);
  Sheet sheet{.open = handler.spool.finish(), .row_word = "row", .may_be_cover = true};
  if (!handler.merges.empty()) {
    sheet.open = apply_merges(sheet.open(), std::move(handler.merges), workspace);
  }
  if (handler.first_unsaved_formula != 0) {
    sheet.notices.push_back(
        {"", fmt::format("Formulas from row {} on have no saved result and are read as empty; open "
                         "the workbook in a spreadsheet program and save it.",
                         handler.first_unsaved_formula)});
  }
  return sheet;
}

}  // namespace rowsight::load

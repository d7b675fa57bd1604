// The libFuzzer targets of the loader's parsers. ROWSIGHT_FUZZ_TARGET chooses one.

#include <cstdlib>
#include <map>

#include "table/formats/csv.h"
#include "table/formats/html.h"
#include "table/formats/json.h"
#include "table/formats/markdown.h"
#include "table/formats/xlsx.h"
#include "table/formats/xlsx_format.h"
#include "table/layout/covers.h"
#include "table/layout/examination.h"
#include "table/values/number.h"
#include "table/values/text.h"
#include "table/workbook.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

const Control control;
const Workspace workspace{std::filesystem::temp_directory_path(), control};

void require(bool condition) {
  if (!condition) std::abort();
}

bool fits(Cell cell, const TypedColumn& column) {
  if (column.type == Type::text) return true;
  if (column.type == Type::boolean) return read_boolean(cell.text()).has_value();
  if (column.type == Type::time) return read_clock(cell.text()).has_value();
  if (column.type == Type::date || column.type == Type::timestamp) {
    const auto moment = read_moment(cell.text());
    return moment && moment->day(column.date_order);
  }
  const auto number = read_number(cell, column.decimal_mark);
  if (!number || column.type == Type::real) return number.has_value();
  const auto exact = number->scaled(column.scale);
  return exact &&
         (column.type == Type::wide_decimal || *exact == static_cast<std::int64_t>(*exact));
}

/// Every row that is counted is selected, and no value is lost to its column's type.
void examine(std::vector<Sheet> sheets) {
  drop_covers(sheets);
  const LoadOptions options;
  for (const auto& sheet : sheets) {
    Block block;
    sheet.open()(block);
    const auto findings = Examination(sheet, block, options).conclude();
    std::int64_t rows = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (!findings.data.includes(static_cast<std::int64_t>(i))) continue;
      ++rows;
      for (const auto& column : findings.data.columns) {
        const Cell cell = block[i][column.position];
        require(cell.empty() || fits(cell, column) || is_missing_marker(cell.text()));
      }
    }
    require(rows == findings.rows && is_utf8(findings.caption));
  }
}

void fuzz_csv(const std::string& text) { examine({read_csv(Bytes(text), 0, 0, control)}); }

void fuzz_json(const std::string& text) { examine(read_json(text, false, workspace)); }

void fuzz_markup(const std::string& text) {
  has_markdown_table(text);
  examine(read_markdown(text, workspace));
  examine(read_html(tidy_text(text), workspace));
}

/// The input is the sheet, the styles, the shared strings and the settings, with "~~" between.
void fuzz_xlsx(const std::string& text) {
  auto xml = split(text, "~~");
  xml.resize(4);
  const TestWorkbook workbook{{{"name='a'", xml[0]}}, xml[1], xml[2], xml[3]};
  examine(read_xlsx(workbook.bytes(), "", workspace));
}

/// Each line is a cell of one column, and a number format for the next.
void fuzz_values(const std::string& text) {
  const auto lines = split(text, "\n");
  for (std::size_t i = 1; i < lines.size(); ++i) {
    std::ignore = NumberFormat::custom(lines[i - 1]).spell(lines[i], i % 2 == 0);
  }
  for (const auto& line : lines) {
    const auto plain = read_plain_number(line);
    const auto number = read_number(Cell(line), '.');
    require(!plain || (number && number->digits == plain->digits && number->scale == plain->scale));
  }
  const auto read = [&](Block& block) {
    for (const auto& line : lines) {
      block.add_cell(Cell(trim_cell(line)));
      block.end_row({});
    }
    return true;
  };
  examine({{.header = {{"a"}}, .open = [&] { return ReadBlock(read); }}});
}

}  // namespace
}  // namespace rowsight::load

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace rowsight::load;
  static const auto target = std::map<std::string, void (*)(const std::string&)>{
      {"csv", fuzz_csv},
      {"json", fuzz_json},
      {"markup", fuzz_markup},
      {"values", fuzz_values},
      {"xlsx", fuzz_xlsx}}.at(rowsight::environment("ROWSIGHT_FUZZ_TARGET"));
  try {
    target({data, size});
  } catch (const rowsight::Error&) {
    return 0;  // A refusal is a right answer to bad input.
  }
  return 0;
}

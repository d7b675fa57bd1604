#include <fmt/format.h>

#include "table/export.h"
#include "table/formats/xlsx_format.h"
#include "table/loading.h"
#include "table/workbook.h"

namespace rowsight {
namespace {

using testing::HasSubstr;
using Xlsx = Loading;

/// Rows with ";" between them and "|" between cells. Cells that start with a digit are numbers.
std::string cells(const std::string& text) {
  std::string xml;
  for (const auto& row : split(text, ";")) {
    xml += "<row>";
    for (const auto& cell : split(row, "|")) {
      xml += cell.starts_with("<c") ? cell
             : !cell.empty() && cell[0] <= '9'
                 ? fmt::format("<c><v>{}</v></c>", cell)
                 : fmt::format("<c t='inlineStr'><is><t>{}</t></is></c>", cell);
    }
    xml += "</row>";
  }
  return "<sheetData>" + xml + "</sheetData>";
}

std::string one_sheet(const std::string& xml) { return TestWorkbook{{{"name='S'", xml}}}.bytes(); }

TEST(XlsxFormat, SpellsWhatTheNumberMeans) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"General", "1104.5500000000002", "1104.55"},
      {"0 \"days\"", "4", "4"},
      {"[Red]#,##0.00_);\\(d\\)", "4.5", "4.5"},
      {"00000", "603", "00603"},
      {"0.0%", "0.07", "7%"},
      {"[$-409]d\\-mmm\\-yy;@", "45351", "2024-02-29"},
      {"d/m/y", "1", "1900-01-01"},
      {"yyyy-mm-dd hh:mm", "42738.479166666664", "2017-01-03 11:30:00"},
      {"h:mm AM/PM", "0.75", "18:00:00"},
      {"[h]:mm", "1.5", "36:00:00"}};
  for (const auto& [code, stored, expected] : cases) {
    EXPECT_EQ(load::NumberFormat::custom(code).spell(stored, false), expected) << code;
  }
}

TEST_F(Xlsx, ReadsEachKindOfCell) {
  const TestWorkbook workbook{
      {{"name='S'", cells("a|b|c|d|e;<c t='s'><v>0</v></c>|<c t='b'><v>1</v></c>|"
                          "<c s='1'><v>1</v></c>|<c t='str'><f>A2</f><v>p_x000A_q</v></c>|1.234")}},
      "<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId='14'/></cellXfs>",
      "<si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>hint</t></rPh></si>",
      "<workbookPr date1904='1'/>"};
  EXPECT_EQ(read(workbook.bytes(), "named.csv"), "a|b|c|d|e: rich|true|1904-01-02|p\nq|1.234");
}

TEST_F(Xlsx, FindsATableAnywhere) {
  EXPECT_EQ(read(one_sheet(cells(";|Title;;||a||b;||x||1;;||y||2"))), "a|b: x|1; y|2");
  EXPECT_EQ(rows("SELECT _source_row FROM numbered.t"), "5; 7");
}

TEST_F(Xlsx, RepeatsMergedLabelsButNotMergedAmounts) {
  EXPECT_EQ(read(one_sheet(cells("Order|Item|Paid;17|nuts|30;|bolts|") +
                           "<mergeCell ref='A2:A3'/><mergeCell ref='C2:C3'/>")),
            "Order|Item|Paid: 17|nuts|30; 17|bolts|~");
}

TEST_F(Xlsx, MakesATableOfEachDataSheet) {
  const TestWorkbook workbook{{{"name='Front'", cells("Our year in review")},
                               {"name='Old' state='hidden'", cells("a|b;0|0")},
                               {"name='Sales'", cells("a|b;1|2")},
                               {"name='Blank'", ""},
                               {"name='Costs'", cells("c|d;3|4")}}};
  EXPECT_EQ(read(workbook.bytes(), "book.xlsx"), "a|b: 1|2");
  EXPECT_EQ(catalog.tables.size(), 2);
  EXPECT_EQ(rows("FROM Sales, Costs, book"), "1|2|3|4|1|2");
  EXPECT_THAT(notices(), AllOf(HasSubstr("--sheet 'Front'"), HasSubstr("--sheet 'Old'")));
  options.sheet = "old";
  EXPECT_EQ(read(workbook.bytes()), "a|b: 0|0");
  options.sheet = "Sale";
  EXPECT_THAT(refusal(workbook.bytes()), HasSubstr("'Sales'"));
}

TEST_F(Xlsx, SaysWhenFormulasHaveNoResult) {
  read(one_sheet(cells("a|b;1|<c><f>A2</f><v/></c>")));
  EXPECT_THAT(notices(), HasSubstr("no saved result"));
}

TEST_F(Xlsx, RefusesWhatItCannotRead) {
  EXPECT_THAT(refusal(zip_of({{"content.xml", ""}})), HasSubstr("--convert-to xlsx"));
  EXPECT_THAT(refusal(zip_of({{"a.csv", ""}})), HasSubstr("unzip"));
  EXPECT_THAT(refusal(zip_of({{"xl/workbook.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>"}})),
              HasSubstr("damaged"));
  EXPECT_THAT(refusal(one_sheet(cells("<c r='XFD1'><v>1</v></c>"))), HasSubstr("5000 columns"));
}

TEST_F(Xlsx, WrittenRowsReadBack) {
  const Rows written{
      {{"=a", "VARCHAR"},
       {"b", "DECIMAL(18,2)"},
       {"c", "TIMESTAMP"},
       {"d", "BIGINT"},
       {"e", "BOOLEAN"}},
      {{"=1+1 <&> _x0041_\1.", Decimal{"-0.25"}, "2024-02-29 17:30:00", INT64_MAX, true}}};
  const auto path = dir.path() / "out.xlsx";
  write_rows(written, path);
  load({path.string()});
  EXPECT_EQ(catalog.database->query("FROM t").rows, written.rows);
}

}  // namespace
}  // namespace rowsight

#include "table/xlsx_writer.h"

#include <fmt/format.h>
#include <unicode/unistr.h>
#include <zip.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "rowsight/error.h"
#include "table/values/moment.h"
#include "table/values/text.h"
#include "util/files.h"
#include "util/markup.h"

namespace rowsight {
namespace {

constexpr std::size_t most_rows = 1'048'575;
constexpr std::size_t most_columns = 16'384;
constexpr int most_characters = 32'767;
constexpr std::int32_t serial_of_1970 = 25'569;

constexpr auto schemas = "http://schemas.openxmlformats.org";

/// In the order of `styles()`.
enum Style : std::uint8_t { general, heading, date, timestamp };

std::string styles() {
  return fmt::format(
      R"(<styleSheet xmlns="{}/spreadsheetml/2006/main"><numFmts count="2">)"
      R"(<numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/>)"
      R"(<numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>)"
      R"(<fonts count="2"><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts>)"
      R"(<fills count="1"><fill><patternFill patternType="none"/></fill></fills>)"
      R"(<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>)"
      R"(<cellXfs count="4"><xf/><xf fontId="1" applyFont="1"/>)"
      R"(<xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/>)"
      R"(</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/>)"
      R"(</cellStyles></styleSheet>)",
      schemas);
}

std::string relationships(const std::map<std::string, std::string>& targets) {
  auto xml = fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">)", schemas);
  for (const auto& [type, target] : targets) {
    xml += fmt::format(
        R"(<Relationship Id="{1}" Type="{0}/officeDocument/2006/relationships/{1}" Target="{2}"/>)",
        schemas, type, target);
  }
  return xml + "</Relationships>";
}

std::string content_types() {
  return fmt::format(
      R"(<Types xmlns="{0}/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="{1}-package.relationships+xml"/>)"
      R"(<Override PartName="/xl/workbook.xml" ContentType="{1}-{2}.sheet.main+xml"/>)"
      R"(<Override PartName="/xl/sheet.xml" ContentType="{1}-{2}.worksheet+xml"/>)"
      R"(<Override PartName="/xl/styles.xml" ContentType="{1}-{2}.styles+xml"/></Types>)",
      schemas, "application/vnd.openxmlformats", "officedocument.spreadsheetml");
}

std::string workbook() {
  return fmt::format(R"(<workbook xmlns="{0}/spreadsheetml/2006/main" )"
                     R"(xmlns:r="{0}/officeDocument/2006/relationships"><sheets>)"
                     R"(<sheet name="Result" sheetId="1" r:id="worksheet"/></sheets></workbook>)",
                     schemas);
}

[[noreturn]] void refuse(std::string_view what) {
  throw Error(fmt::format("A workbook cannot hold {}; write CSV or Parquet instead.", what));
}

/// Control characters, and text that looks like their escapes, as Office spells them.
std::string escape(std::string_view text) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto c = static_cast<unsigned char>(text[i]);
    const bool like_escape =
        text.substr(i).starts_with("_x") && i + 6 < text.size() && text[i + 6] == '_';
    const bool special = like_escape || (c < ' ' && c != '\n' && c != '\t');
    escaped += special ? fmt::format("_x{:04X}_", c) : std::string(1, text[i]);
  }
  return escape_markup(escaped);
}

/// The rest of a `<c` element.
std::string text_cell(std::string_view text, Style style) {
  if (text.size() > most_characters &&
      icu::UnicodeString::fromUTF8(text).length() > most_characters) {
    refuse("a cell of more than 32,767 characters");
  }
  return fmt::format(R"( s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)",
                     static_cast<int>(style), escape(text));
}

std::string number_cell(std::string_view digits, Style style) {
  return fmt::format(R"( s="{}"><v>{}</v></c>)", static_cast<int>(style), digits);
}

std::string date_cell(const std::string& text, Style style) {
  const auto moment = load::read_moment(text);
  const auto day = moment ? moment->day(load::DateOrder::ymd) : std::nullopt;
  // Spreadsheets have no dates before March 1900 that they agree on.
  if (!day || *day + serial_of_1970 <= 60) return text_cell(text, general);
  const double time = static_cast<double>(moment->time) / load::micros_per_day;
  return number_cell(fmt::to_string(*day + serial_of_1970 + time), style);
}

std::string cell(const Value& value, const std::string& type) {
  const auto text = to_text(value);
  if (const auto* truth = std::get_if<bool>(&value)) {
    return fmt::format(R"( t="b"><v>{:d}</v></c>)", *truth);
  }
  if (type == "DATE" || type == "TIMESTAMP") {
    return date_cell(text, type == "DATE" ? date : timestamp);
  }
  // A spreadsheet would round an exact number to 15 digits.
  const bool fits =
      std::holds_alternative<double>(value) || std::ranges::count_if(text, load::is_digit) <= 15;
  const auto number = to_number(value);
  return number && std::isfinite(*number) && fits ? number_cell(text, general)
                                                  : text_cell(text, general);
}

std::string start_cell(std::size_t column, std::size_t row) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26) {
    letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  }
  return fmt::format(R"(<c r="{}{}")", letters, row);
}

std::string sheet(const Rows& rows) {
  if (rows.rows.size() > most_rows) refuse("more than 1,048,575 rows");
  if (rows.columns.size() > most_columns) refuse("more than 16,384 columns");
  auto xml = fmt::format(R"(<worksheet xmlns="{}/spreadsheetml/2006/main"><cols>)"
                         R"(<col min="1" max="{}" width="20" customWidth="1"/></cols>)"
                         R"(<sheetData><row r="1">)",
                         schemas, std::max<std::size_t>(rows.columns.size(), 1));
  for (std::size_t i = 0; i < rows.columns.size(); ++i) {
    xml += start_cell(i, 1) + text_cell(rows.columns[i].name, heading);
  }
  std::size_t number = 1;
  for (const auto& row : rows.rows) {
    xml += fmt::format(R"(</row><row r="{}">)", ++number);
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (!is_null(row[i])) xml += start_cell(i, number) + cell(row[i], rows.columns[i].type);
    }
  }
  return xml + "</row></sheetData></worksheet>";
}

std::string zip(const std::map<std::string, std::string>& parts) {
  const auto check = [](bool done) {
    if (!done)
      throw Error("The workbook could not be packed; check the space for temporary files.");
  };
  const TempDir dir;
  const auto path = dir.path() / "rows.xlsx";
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open(path.c_str(), ZIP_CREATE, nullptr), zip_discard);
  check(archive != nullptr);
  for (const auto& [name, xml] : parts) {
    auto* source = zip_source_buffer(archive.get(), xml.data(), xml.size(), 0);
    const auto index = zip_file_add(archive.get(), name.c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    check(index >= 0 && zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, 3) == 0);
  }
  check(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing freed it.
  return read_file(path);
}

}  // namespace

std::string to_xlsx(const Rows& rows) {
  return zip({{"[Content_Types].xml", content_types()},
              {"_rels/.rels", relationships({{"officeDocument", "xl/workbook.xml"}})},
              {"xl/workbook.xml", workbook()},
              {"xl/_rels/workbook.xml.rels",
               relationships({{"worksheet", "sheet.xml"}, {"styles", "styles.xml"}})},
              {"xl/styles.xml", styles()},
              {"xl/sheet.xml", sheet(rows)}});
}

}  // namespace rowsight

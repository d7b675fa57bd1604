#include "table/formats/input.h"

#include <fmt/format.h>

#include <array>
#include <random>

#include "table/formats/choice.h"
#include "table/formats/csv.h"
#include "table/formats/encoding.h"
#include "table/formats/html.h"
#include "table/formats/json.h"
#include "table/formats/markdown.h"
#include "table/formats/spool.h"
#include "table/formats/sqlite.h"
#include "table/formats/xlsx.h"
#include "table/limits.h"
#include "table/values/text.h"
#include "util/files.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

fs::path without_gz(const fs::path& path) {
  return ascii_lower(path.extension().string()) == ".gz" ? path.stem() : path.filename();
}

Format format_of(std::string_view bytes) {
  constexpr auto unpack = "it is compressed in a format other than gzip; unpack it first";
  constexpr auto unread = std::to_array<std::pair<std::string_view, const char*>>(
      {{"\xd0\xcf\x11\xe0",
        "it is an old .xls workbook, or one with a password; save it as .xlsx without one, for "
        "example with `soffice --headless --convert-to xlsx FILE`"},
       {"%PDF-", "it is a PDF, not a table; export the table as CSV or xlsx"},
       {"ARROW1", "it is an Arrow file; save it as Parquet"},
       {"\x28\xb5\x2f\xfd", unpack},
       {"\xfd\x37zXZ", unpack},
       {"BZh91AY", unpack},
       {"7z\xbc\xaf", unpack}});
  for (const auto& [signature, advice] : unread) {
    if (bytes.starts_with(signature)) throw Error(advice);
  }
  if (bytes.starts_with("PK\x03\x04")) return Format::xlsx;
  if (bytes.starts_with("SQLite format 3\0"sv)) return Format::sqlite;
  if (bytes.starts_with("PAR1") && (bytes.ends_with("PAR1") || bytes.starts_with("PAR1\x15"))) {
    return Format::parquet;
  }
  return bytes.size() > 16 && bytes.substr(8, 4) == "DUCK" && bytes[15] == '\0' ? Format::duckdb
                                                                                : Format::text;
}

bool looks_like_json(std::string_view start, const std::string& extension) {
  while (start.find('\n') != std::string_view::npos &&
         (start.starts_with("```") || start.starts_with("//"))) {
    start = trim_cell(start.substr(start.find('\n')));
  }
  if (!start.starts_with('{') && !start.starts_with('[')) {
    return extension == ".json" && start.starts_with("/*");
  }
  // "[Name],[Age]" and "{1F0A...},x" start delimited text.
  const auto second = trim_cell(start.substr(1)).substr(0, 1);
  return extension.find("json") != std::string::npos || second.empty() ||
         second.find_first_of("{[\"]}") == 0;
}

bool looks_like_html(std::string_view start, const std::string& extension) {
  if (is_one_of(extension, " .html .htm .xhtml ")) return start.find('<') != std::string_view::npos;
  if (!start.starts_with('<')) return false;
  const auto lower = ascii_lower(start);
  if (lower.starts_with("<?xml") && lower.find("<html") == std::string::npos) {
    throw Error("it is XML, which rowsight does not read; save the table as xlsx, CSV or JSON");
  }
  return lower.find("<html") != std::string::npos || lower.find("<table") != std::string::npos ||
         lower.starts_with("<!doctype");
}

std::vector<Sheet> read_text(const Bytes& text, const std::string& extension,
                             const LoadOptions& options, const Workspace& workspace) {
  const auto start = trim_cell(text.view().substr(0, 8192));
  if (options.delimiter.empty()) {
    if (looks_like_json(start, extension)) {
      return read_json(text.view(), is_one_of(extension, " .jsonl .ndjson "), workspace);
    }
    if (looks_like_html(start, extension)) return read_html(text.view(), workspace);
    if (is_one_of(extension, " .md .markdown ") && !start.starts_with("```")) {
      auto sheets = read_markdown(text.view(), workspace);
      return sheets.empty() ? read_html(text.view(), workspace) : sheets;
    }
    // A table inside a quoted cell does not make its file Markdown.
    if (has_markdown_table(start.substr(0, start.find(start.starts_with('|') ? '\0' : '"')))) {
      return read_markdown(text.view(), workspace);
    }
  }
  const bool tab = options.delimiter == "tab" || options.delimiter == "\\t";
  return {read_csv(text, tab ? '\t' : options.delimiter[0], extension == ".tsv" ? '\t' : '\0',
                   workspace.control)};
}

}  // namespace

std::string stem_of(const std::string& path) { return without_gz(path).stem().string(); }

std::string extension_of(const std::string& path) {
  return ascii_lower(without_gz(path).extension().string());
}

Input open_input(const std::string& path, const Workspace& workspace) {
  Input input{path, extension_of(path), read_bytes(path, workspace)};
  const bool packed = input.bytes.view().starts_with("\x1f\x8b");
  if (packed) input.bytes = gunzip(input.bytes, workspace);
  if (input.bytes.view().empty()) throw Error("it is empty; check the export that made it");
  input.format = format_of(input.bytes.view());
  const bool needs_file = input.format != Format::text && input.format != Format::xlsx;
  if (needs_file && (packed || path == "-" || !fs::is_regular_file(path))) {
    input.path = workspace.dir / fmt::format("input-{:08x}", std::random_device()());
    write_file_atomically(input.path, input.bytes.view());
  }
  return input;
}

std::vector<Sheet> read_sheets(const Input& input, const LoadOptions& options,
                               const Workspace& workspace) {
  if (input.format == Format::xlsx) return read_xlsx(input.bytes.view(), options.sheet, workspace);
  if (input.format == Format::sqlite) return read_sqlite(input.path, options.sheet, workspace);
  const auto [text, notices] = decode(input.bytes, options.encoding, workspace);
  auto sheets = read_text(text, input.extension, options, workspace);
  if (sheets.size() > 1) keep_wanted(sheets, options.sheet);
  for (auto& sheet : sheets) {
    sheet.notices.insert(sheet.notices.begin(), notices.begin(), notices.end());
  }
  return sheets;
}

Sheet read_grid(const Grid& grid, const Workspace& workspace) {
  if (grid.header.size() > limit::columns) limit::refuse_columns();
  Spool spool(workspace);
  for (const auto& texts : grid.rows) {
    const std::vector<Cell> cells(texts.begin(), texts.end());
    spool.add({cells, spool.rows() + 2});
  }
  return {
      .caption = grid.caption, .header = grid.header, .open = spool.finish(), .row_word = "row"};
}

}  // namespace rowsight::load

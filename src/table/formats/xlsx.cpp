#include "table/formats/xlsx.h"

#include <fmt/format.h>

#include <map>

#include "table/formats/choice.h"
#include "table/formats/xlsx_sheet.h"
#include "table/limits.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

namespace fs = std::filesystem;

struct Relationship {
  std::string type;  ///< The last word of its address: "worksheet", "styles".
  std::string part;
};

/// By id. The package's own have an empty `part`.
std::map<std::string, Relationship> relationships(const Package& package, const fs::path& part) {
  std::map<std::string, Relationship> found;
  const auto list = (part.parent_path() / "_rels" / (part.filename().string() + ".rels")).string();
  if (!package.has(list)) return found;
  package.for_each_element(list, [&](std::string_view name, Attributes attributes) {
    if (name != "Relationship") return;
    const auto type = attributes["Type"];
    const auto target = part.parent_path() / replace_all(attributes["Target"], "\\", "/");
    found[std::string(attributes["Id"])] = {std::string(type.substr(type.rfind('/') + 1)),
                                            target.lexically_normal().relative_path().string()};
  });
  return found;
}

std::string find_workbook(const Package& package) {
  std::string part = "xl/workbook.xml";
  for (const auto& [id, relationship] : relationships(package, "")) {
    if (relationship.type == "officeDocument") part = relationship.part;
  }
  if (part.ends_with(".bin") || package.has("content.xml")) {
    throw Error(
        "it is an .ods or .xlsb workbook; save it as .xlsx, for example with `soffice --headless "
        "--convert-to xlsx FILE`");
  }
  if (!package.has(part) || part.starts_with("word/") || part.starts_with("ppt/")) {
    throw Error("it is a zip archive but not a workbook; unzip it, or save the table as CSV");
  }
  return part;
}

std::vector<NumberFormat> read_styles(const Package& package, const std::string& part) {
  std::map<int, NumberFormat> custom;
  std::vector<NumberFormat> styles;
  bool of_cells = false;  // Named styles have `xf` elements too.
  package.for_each_element(part, [&](std::string_view name, Attributes attributes) {
    const int id = leading_number(attributes["numFmtId"]);
    if (name == "numFmt") custom.emplace(id, NumberFormat::custom(attributes["formatCode"]));
    if (name == "cellXfs" || name == "cellStyleXfs") of_cells = name == "cellXfs";
    if (name == "xf" && of_cells) {
      styles.push_back(custom.contains(id) ? custom[id] : NumberFormat::built_in(id));
    }
  });
  return styles;
}

struct Tab {
  std::string name;
  std::string part;
  bool hidden = false;
};

}  // namespace

std::vector<Sheet> read_xlsx(std::string_view bytes, const std::string& wanted,
                             const Workspace& workspace) {
  const Package package(bytes);
  const auto main_part = find_workbook(package);
  auto parts = relationships(package, main_part);
  Workbook workbook;
  std::vector<Tab> tabs;
  package.for_each_element(main_part, [&](std::string_view name, Attributes attributes) {
    if (name == "workbookPr" &&
        (attributes["date1904"] == "1" || attributes["date1904"] == "true")) {
      workbook.counts_from_1904 = true;
    }
    if (name != "sheet") return;
    const auto& [type, part] = parts[std::string(attributes["id"])];
    const bool hidden = attributes["state"].ends_with("idden");
    if (type == "worksheet") tabs.push_back({std::string(attributes["name"]), part, hidden});
    limit::check_tables(tabs.size());
  });
  keep_wanted(tabs, wanted);

  for (const auto& [id, relationship] : parts) {
    const auto& [type, part] = relationship;
    if (type == "styles" && package.has(part)) workbook.styles = read_styles(package, part);
    if (type == "sharedStrings" && package.has(part)) {
      workbook.shared_strings = read_shared_strings(package, part);
    }
  }
  std::vector<Sheet> sheets;
  std::vector<LoadNotice> hidden;
  for (const auto& tab : tabs) {
    if (tab.hidden && wanted.empty()) {
      hidden.push_back(
          {"",
           fmt::format("The hidden sheet '{0}' is left out; --sheet '{0}' reads it.", tab.name)});
    } else {
      sheets.emplace_back(read_worksheet(package, tab.part, workbook, workspace)).name = tab.name;
    }
  }
  for (auto& sheet : sheets)
    sheet.notices.insert(sheet.notices.end(), hidden.begin(), hidden.end());
  return sheets;
}

}  // namespace rowsight::load

#pragma once

#include <zlib.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace rowsight {

/// A zip archive without compression.
inline std::string zip_of(const std::map<std::string, std::string>& parts) {
  const auto bytes = [](std::uint64_t value, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += static_cast<char>(value >> (8 * i));
    return text;
  };
  std::string files;
  std::string index;
  for (const auto& [name, content] : parts) {
    const auto check = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
    const auto facts = bytes(20, 2) + bytes(0, 8) + bytes(check, 4) + bytes(content.size(), 4) +
                       bytes(content.size(), 4) + bytes(name.size(), 4);
    index.append("PK\1\2").append(bytes(20, 2)).append(facts).append(10, '\0');
    index.append(bytes(files.size(), 4)).append(name);
    files.append("PK\3\4").append(facts).append(name).append(content);
  }
  return files + index + "PK\5\6" + bytes(0, 4) + bytes(parts.size(), 2) + bytes(parts.size(), 2) +
         bytes(index.size(), 4) + bytes(files.size(), 4) + bytes(0, 2);
}

/// A workbook as the XML inside its parts' root elements.
struct TestWorkbook {
  struct Tab {
    std::string attributes;  ///< Of its `<sheet>` element.
    std::string xml;
  };
  std::vector<Tab> tabs;
  std::string styles;
  std::string strings;
  std::string settings;

  [[nodiscard]] std::string bytes() const {
    std::map<std::string, std::string> parts = {
        {"xl/styles", "<styleSheet>" + styles + "</styleSheet>"},
        {"xl/sharedStrings", "<sst>" + strings + "</sst>"}};
    std::string links = "<Relationships>";
    const auto link = [&](const std::string& type, const std::string& part) {
      links += "<Relationship Id='" + part + "' Type='x/" + type + "' Target='" + part + "'/>";
    };
    link("styles", "styles");
    link("sharedStrings", "sharedStrings");
    std::string sheets;
    for (const auto& tab : tabs) {
      const auto part = "sheet" + std::to_string(parts.size());
      link("worksheet", part);
      sheets += "<sheet r:id='" + part + "' " + tab.attributes + "/>";
      parts["xl/" + part] = "<worksheet>" + tab.xml + "</worksheet>";
    }
    parts["xl/workbook.xml"] = "<workbook>" + settings + sheets + "</workbook>";
    parts["xl/_rels/workbook.xml.rels"] = links + "</Relationships>";
    return zip_of(parts);
  }
};

}  // namespace rowsight

#include "table/names.h"

#include "util/text.h"

namespace rowsight {

bool Names::take(const std::string& name) { return taken_.insert(ascii_lower(name)).second; }

std::string Names::claim(const std::string& wanted) {
  auto name = wanted;
  for (int copy = 2; !take(name); ++copy) name = wanted + "_" + std::to_string(copy);
  return name;
}

std::vector<std::string> column_names(std::span<const std::string> wanted) {
  Names names;
  for (const auto* reserved : {"", "_row", "_source_row", "_source_file"}) names.take(reserved);
  // The user's own names come first, so that a made-up one never displaces them.
  std::vector<std::string> given;
  for (const auto& name : wanted) given.push_back(names.take(name) ? name : "");
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!given[i].empty()) continue;
    given[i] = names.claim(wanted[i].empty() ? "column_" + std::to_string(i + 1) : wanted[i]);
  }
  return given;
}

}  // namespace rowsight

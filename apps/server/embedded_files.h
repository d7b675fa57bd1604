#pragma once

#include <string_view>
#include <vector>

namespace rowsight::server {

struct EmbeddedFile {
  std::string_view path;
  std::string_view type;
  std::string_view content;
};

/// The page and openapi.json. web/build.js writes the definition.
std::vector<EmbeddedFile> embedded_files();

}  // namespace rowsight::server

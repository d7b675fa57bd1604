#pragma once

#include <string>
#include <vector>

namespace rowsight {

struct ModelOptions {
  /// A GGUF file, a folder or `owner/name[:quant]`; with endpoints, the name that they serve.
  /// Empty means the remembered choice or the default.
  std::string model;
  /// Base addresses of OpenAI-compatible servers. Tables are sent nowhere else.
  std::vector<std::string> endpoints;
  int threads = 0;  ///< 0 means one per core.
  bool thinking = false;
  /// Other models for the roles of `cfms`, each as `ROLE=MODEL` or, on a server, `ROLE=[NAME]@URL`.
  std::vector<std::string> roles;
};

}  // namespace rowsight

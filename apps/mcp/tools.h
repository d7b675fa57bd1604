#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "rowsight/engine.h"

namespace rowsight::mcp {

/// `describe`, `ask` and `sql` over tables that are already loaded. A call cannot name a file, a
/// model or an endpoint, nor raise a limit of `options`. Calls may come from several threads.
class Tools {
 public:
  Tools(Engine& engine, Tables& tables, AskOptions options)
      : engine_(engine), tables_(tables), options_(std::move(options)) {}

  /// As `tools/list` gives them.
  static const nlohmann::json& definitions();
  static bool has(const std::string& name);

  /// The result as one JSON object. Throws `UsageError` for wrong arguments.
  std::string call(const std::string& name, const nlohmann::json& arguments, Control& control);

 private:
  Engine& engine_;
  Tables& tables_;
  AskOptions options_;
};

}  // namespace rowsight::mcp

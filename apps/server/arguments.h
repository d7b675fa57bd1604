#pragma once

#include <nlohmann/json.hpp>
#include <set>

#include "server/route.h"

namespace rowsight::server {

/// A request's JSON object. Each getter throws `UsageError` for a value of the wrong type.
class Body {
 public:
  /// Reads the call's body, which counts as `{}` if it is empty. Its values lie at most
  /// `most_depth` deep.
  explicit Body(Call& call, int most_depth = 2);

  [[nodiscard]] std::string whole() const { return fields_.dump(); }

  /// Empty when the field is absent or null.
  std::string text(const std::string& name);
  std::vector<std::string> texts(const std::string& name);
  /// Numbers may not be negative.
  std::optional<std::int64_t> count(const std::string& name);
  std::optional<double> number(const std::string& name);
  std::optional<bool> flag(const std::string& name);
  Value cell(const std::string& name);
  // The fields that stand for options of the command line.
  AskOptions ask_options();
  LoadOptions load_options();

  /// Throws `UsageError` if there is a field that no getter has asked for.
  void finish() const;

 private:
  using Json = nlohmann::json;
  /// Null when the field is absent or null.
  const Json* find(const std::string& name, bool (*fits)(const Json&), const char* wanted);

  Json fields_;
  std::set<std::string> known_;
};

/// The parameters `offset` and `limit`.
Window window_of(const Call& call);

}  // namespace rowsight::server

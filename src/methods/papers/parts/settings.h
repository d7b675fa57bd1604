#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rowsight::papers {

/// One of `choices`, whose first is the default; without choices, a number.
struct Setting {
  std::string name;
  std::vector<std::string> choices;
  int least = 0;
  int most = 0;
  bool whole = true;
};

/// What follows the colon in `rot:unit=column,shots=2`.
class Settings {
 public:
  /// Throws `UsageError` for a name or value that is not among `known`.
  Settings(const std::string& method, const std::vector<Setting>& known, std::string_view text);

  /// Empty if the method has no such setting.
  [[nodiscard]] std::string choice(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name, double otherwise) const;
  [[nodiscard]] std::size_t count(const std::string& name, std::size_t otherwise) const;

 private:
  std::map<std::string, std::string> values_;
};

}  // namespace rowsight::papers

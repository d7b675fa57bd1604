#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

namespace rowsight {

/// Hands out names that differ in SQL, which ignores case.
class Names {
 public:
  /// Takes the name if it is free.
  bool take(const std::string& name);
  /// `wanted` if it is free, else `wanted_2`, `wanted_3` and so on.
  std::string claim(const std::string& wanted);

 private:
  std::set<std::string> taken_;
};

/// Distinct names for a table's columns. A blank becomes `column_N`, N counting from 1.
std::vector<std::string> column_names(std::span<const std::string> wanted);

}  // namespace rowsight

#pragma once

#include <set>
#include <string>

#include "util/text.h"

namespace rowsight {

/// Hands out names that differ in SQL, which ignores case.
class Names {
 public:
  /// `wanted` if it is free, else `wanted_2`, `wanted_3` and so on.
  std::string claim(const std::string& wanted) {
    auto name = wanted;
    for (int copy = 2; !taken_.insert(ascii_lower(name)).second; ++copy) {
      name = wanted + "_" + std::to_string(copy);
    }
    return name;
  }

 private:
  std::set<std::string> taken_;
};

}  // namespace rowsight

#pragma once

#include <fmt/format.h>

#include <cstdlib>

#include "rowsight/error.h"
#include "util/files.h"

namespace rowsight::embedded {

/// An environment variable that holds a number from 0 to a million.
inline double number_setting(const char* name, double otherwise) {
  const auto text = environment(name);
  if (text.empty()) return otherwise;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end == '\0' && value >= 0 && value <= 1e6) return value;
  throw UsageError(fmt::format("{} is '{}'; set it to a plain number, 0 or more.", name, text));
}

}  // namespace rowsight::embedded

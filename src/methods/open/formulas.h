#pragma once

#include <optional>
#include <string>

#include "methods/open/scope.h"

namespace rowsight {

/// How a new column is made.
struct Formula {
  std::string sql;
  std::string reading;
  std::string reservation;  ///< Why it is only a guess; else empty.
};

/// The formula that the scope's words describe, if SQL can compute it without reading: a part of a
/// name, of an address or of a date, a number within a text, or arithmetic.
std::optional<Formula> exact_formula(Scope& scope);

}  // namespace rowsight

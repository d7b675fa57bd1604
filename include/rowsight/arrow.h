#pragma once

#include <string>

#include "rowsight/value.h"

struct ArrowArrayStream;  // Of Arrow's C stream interface.

namespace rowsight {

struct ArrowTable {
  std::string name;
  ArrowArrayStream* stream = nullptr;  ///< The caller releases it afterwards, unless that is done.
};

/// A copy of the rows, in their columns' types; lists, structs and maps are text. `free_arrow`
/// ends it.
ArrowArrayStream* to_arrow(const Rows& rows);
/// Releases the stream, unless a consumer has taken it over, and frees its struct.
void free_arrow(ArrowArrayStream* stream);

}  // namespace rowsight

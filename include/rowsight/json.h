#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rowsight/answer.h"
#include "rowsight/cache.h"
#include "rowsight/description.h"

namespace rowsight {

// Each function gives one JSON object on one line, as docs/output.md describes it. A `Decimal` is
// an exact number, NaN and infinity are null, and bytes that are not UTF-8 become U+FFFD.

std::string to_json(const Answer& answer);
std::string to_json(std::span<const TableDescription> tables);
std::string to_json(const CacheInfo& cache);
std::string error_json(std::string_view message);

/// "answered", "unsure" or "unanswerable".
std::string_view status_name(Status status);

}  // namespace rowsight

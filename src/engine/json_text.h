#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rowsight/value.h"

/// JSON written as text, since no JSON library's numbers hold a Decimal exactly.
namespace rowsight::json_text {

/// Each value is JSON already.
using Fields = std::vector<std::pair<const char*, std::string>>;

std::string object(const Fields& fields);
/// The JSON object `text`, which has fields, with some more.
std::string extended(std::string text, const Fields& fields);

template <typename Items, typename Write>
std::string array(const Items& items, Write write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
  return "[" + text + "]";
}

std::string json(const Value& value);
/// With four decimals at most.
std::string rounded(double number);
std::string names_of(const Rows& result);
std::string cells_of(const Rows& result);

}  // namespace rowsight::json_text

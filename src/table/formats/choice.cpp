#include "table/formats/choice.h"

#include <fmt/format.h>

#include "rowsight/error.h"
#include "util/text.h"

namespace rowsight::load {

std::size_t find_wanted(std::span<const std::string> names, const std::string& wanted) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == wanted) return i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (fold(trim(names[i])) == fold(trim(wanted))) return i;
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (std::to_string(i + 1) == wanted) return i;
  }
  throw Error(fmt::format("it has no sheet '{}'; give --sheet one of '{}', or a number from 1",
                          wanted, abbreviate(join(names, "', '"), 400)));
}

}  // namespace rowsight::load

#include "util/markup.h"

namespace rowsight {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (std::string_view("&<>\"'").find(byte) != std::string_view::npos)
      escaped += "&#" + std::to_string(byte) + ";";
    else
      escaped +=
          static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t' ? ' ' : byte;
  }
  return escaped;
}

}  // namespace rowsight

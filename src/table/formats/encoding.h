#pragma once

#include <string>
#include <vector>

#include "table/formats/bytes.h"
#include "table/notice.h"

namespace rowsight::load {

struct Decoded {
  Bytes text;  ///< Valid UTF-8. It may start with a byte-order mark.
  std::vector<LoadNotice> notices;
};

/// Detects the encoding if `encoding` is empty. Throws when the bytes are not text.
Decoded decode(const Bytes& bytes, const std::string& encoding, const Workspace& workspace);

}  // namespace rowsight::load

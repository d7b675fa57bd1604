#pragma once

#include <deque>
#include <string>
#include <vector>

#include "table/formats/bytes.h"
#include "table/formats/package.h"
#include "table/formats/xlsx_format.h"
#include "table/sheet.h"

namespace rowsight::load {

/// What the cells of every sheet refer to.
struct Workbook {
  std::deque<std::string> shared_strings;
  std::vector<NumberFormat> styles;
  bool counts_from_1904 = false;
};

std::deque<std::string> read_shared_strings(const Package& package, const std::string& part);

Sheet read_worksheet(const Package& package, const std::string& part, const Workbook& workbook,
                     const Workspace& workspace);

/// The number that the text starts with; 0 when there is none.
int leading_number(std::string_view text);

}  // namespace rowsight::load

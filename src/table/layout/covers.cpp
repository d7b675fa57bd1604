#include "table/layout/covers.h"

#include <fmt/format.h>

#include <algorithm>

#include "table/values/kind.h"
#include "table/values/text.h"

namespace rowsight::load {
namespace {

bool is_cover(const Sheet& sheet, const Block& top) {
  if (top.size() > 60) return false;
  std::size_t wide = 0;
  std::size_t with_values = 0;
  bool prose = false;
  for (std::size_t i = 0; i < top.size(); ++i) {
    const auto is_valued = [](Cell cell) { return is_value(kind_of(cell)); };
    wide += top[i].filled() > 1 ? 1 : 0;
    with_values += std::ranges::any_of(top[i].cells, is_valued) ? 1 : 0;
    prose = prose || std::ranges::count(top[i].text(), ' ') >= 2 || top[i].after_blank;
  }
  const bool named_so = has_word(sheet.name,
                                 " cover notes readme about contents info instructions"
                                 " legend metadata intro introduction disclaimer ");
  const bool mostly_words = with_values * 2 <= top.size();
  return (top.size() == 1 && wide == 0) ||
         (mostly_words &&
          (named_so || (wide < 2 && top.size() > wide && (wide == 0 || top.size() > 2) && prose)));
}

bool is_wide(const Block& top) {
  for (std::size_t i = 0; i < top.size(); ++i) {
    if (top[i].filled() > 1) return true;
  }
  return false;
}

}  // namespace

void drop_covers(std::vector<Sheet>& sheets) {
  if (sheets.size() < 2) return;
  std::vector<Sheet> tables;
  std::vector<Sheet> slight;  // A lone column or header is loaded, but is not the first table.
  std::vector<Sheet> covers;
  std::vector<LoadNotice> notices;
  Block top;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    auto& sheet = sheets[i];
    if (!sheet.may_be_cover) {
      tables.push_back(std::move(sheet));
    } else if (sheet.open()(top) && is_cover(sheet, top)) {
      const auto name = sheet.name.empty() ? std::to_string(i + 1) : "'" + sheet.name + "'";
      notices.push_back(
          {"", fmt::format("Sheet {0} seems to hold no table; --sheet {0} reads it.", name)});
      covers.push_back(std::move(sheet));
    } else if (top.size() > 0) {
      (top.size() > 1 && is_wide(top) ? tables : slight).push_back(std::move(sheet));
    }
  }
  std::ranges::move(slight, std::back_inserter(tables));
  if (!tables.empty()) std::ranges::move(notices, std::back_inserter(tables[0].notices));
  sheets = std::move(tables.empty() ? covers : tables);
}

}  // namespace rowsight::load

#include "table/layout/joiner.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "table/layout/examination.h"
#include "table/limits.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::size_t most_notices = 8;

Findings examine(const Sheet& sheet, const LoadOptions& options) {
  const auto read = sheet.open();
  Block block;
  read(block);
  Examination examination(sheet, block, options);
  while (read(block)) examination.see(block);
  return examination.conclude();
}

/// Where each name is in the header, which grows by those that are new.
std::vector<std::size_t> place_names(const std::vector<std::string>& names,
                                     std::vector<std::string>& header) {
  std::vector<std::size_t> places;
  for (const auto& name : names) {
    places.push_back(std::ranges::find(header, ascii_lower(name), ascii_lower) - header.begin());
    if (places.back() == header.size()) header.push_back(name);
  }
  return places;
}

}  // namespace

bool are_alike(const std::vector<std::string>& names, const std::vector<std::string>& others) {
  std::set<std::string> all;
  for (const auto& name : names) all.insert(ascii_lower(name));
  for (const auto& name : others) all.insert(ascii_lower(name));
  const auto common = names.size() + others.size() - all.size();
  const bool one_has_all = common == std::min(names.size(), others.size());
  return common * 4 >= all.size() * 3 || (one_has_all && common * 3 >= all.size() * 2);
}

Joiner::Group& Joiner::group_for(const Sheet& sheet, const std::vector<std::string>& names,
                                 const std::string& file, const std::string& name) {
  for (auto& group : groups_) {
    if (group.sheet.files.back() != file && are_alike(names, *group.sheet.header)) return group;
  }
  limit::check_tables(groups_.size() + 1);
  return groups_.emplace_back(Sheet{.name = name,
                                    .header = names,
                                    .row_word = sheet.row_word,
                                    .delimiter = sheet.delimiter,
                                    .may_have_totals = false},
                              Spool(workspace_));
}

void Joiner::add(const Sheet& sheet, const std::string& file, const std::string& name) {
  const auto findings = examine(sheet, options_);
  const auto& columns = findings.data.columns;
  if (columns.empty()) return;
  std::vector<std::string> names;
  std::ranges::transform(columns, std::back_inserter(names), &TypedColumn::name);
  auto& group = group_for(sheet, names, file, name);
  auto& joined = group.sheet;
  const auto places = place_names(names, *joined.header);
  const auto file_bits = std::ssize(joined.files) << file_shift;
  joined.files.push_back(file);
  if (joined.caption.empty()) joined.caption = findings.caption;
  for (const auto* notices : {&sheet.notices, &findings.notices}) {
    for (const auto& [column, text] : *notices) {
      if (!column.empty() || joined.notices.size() >= most_notices) continue;
      joined.notices.push_back({"", fmt::format("{}: {}", file, text)});
    }
  }

  std::vector<Cell> cells(joined.header->size());
  const auto copy = [&](const Row& row, bool total) {
    for (std::size_t i = 0; i < places.size(); ++i) cells[places[i]] = row[columns[i].position];
    group.spool.add({cells, file_bits | row.line, false, total});
  };
  std::int64_t index = 0;
  for_each_row(sheet.open(), [&](const Row& row) {
    if (findings.data.includes(index++)) copy(row, false);
  });
  for (std::size_t i = 0; i < findings.totals.size(); ++i) copy(findings.totals[i], true);
}

std::vector<Sheet> Joiner::finish() {
  std::vector<Sheet> sheets;
  for (auto& [sheet, spool] : groups_) {
    sheet.open = spool.finish();
    sheets.push_back(std::move(sheet));
  }
  return sheets;
}

}  // namespace rowsight::load

#include "table/layout/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rowsight/error.h"
#include "table/layout/outline.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::size_t most_titles = 60;
constexpr std::size_t most_levels = 5;

/// The header's rows, from `begin` up to `end`; none when they are equal.
struct Place {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool units_follow = false;
};

bool is_comment(const Row& row) {
  return row[0].text().starts_with("# ") || row[0].text().starts_with("//");
}

bool is_used(const Outline& rows, std::size_t row, std::size_t column) {
  return rows.kind_below(row, column) != Kind::missing;
}

/// The first row that fills more than half of the table's width.
std::size_t first_wide_row(const Outline& rows) {
  std::vector<std::size_t> fills(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) fills[row] = rows[row].filled();
  auto sorted = fills;
  std::ranges::sort(sorted, std::greater());
  const auto width = sorted[sorted.size() > 2 ? 1 : 0];  // One stray row does not set it.
  for (std::size_t row = 0; row < std::min(rows.size(), most_titles); ++row) {
    if (width == 1 && row + 2 < rows.size() && rows[row + 1].after_blank && row < 3 &&
        !rows[row + 2].after_blank && !rows.has_values(row + 1)) {
      continue;  // A title above a single column.
    }
    const bool heads_data = fills[row] == width && row + 1 < rows.size() && rows.is_data(row + 1);
    if (fills[row] * 2 > width && (heads_data || !is_comment(rows[row]))) return row;
  }
  return 0;
}

/// The rows from `begin` up to `end` are a header and two or more rows with values of one kind.
bool is_table(const Outline& rows, std::size_t begin, std::size_t end) {
  for (auto row = begin + 1; row < end && !rows[row].after_blank; ++row) {
    if (!rows.has_values(row) || rows.kind(row, 1) != rows.kind(begin + 1, 1)) return false;
  }
  return end > begin + 2 && !rows[begin + 2].after_blank && !rows.has_values(begin);
}

std::size_t used_below(const Outline& rows, std::size_t row) {
  std::size_t used = 0;
  for (std::size_t column = 0; column < rows.width(); ++column)
    used += is_used(rows, row, column) ? 1 : 0;
  return used;
}

/// Whether `row` is the header, rather than `best`. `widest` is the most cells filled above it.
bool displaces(const Outline& rows, std::size_t row, std::size_t best, std::size_t widest) {
  const auto filled = rows[row].filled();
  const bool apart = rows[row].after_blank;
  if (filled > widest && used_below(rows, row) > widest) {
    if (widest > 2 && is_table(rows, best, row)) return false;
    return rows.labels_values(row) || (apart && row > best + 1 && !rows.has_values(row));
  }
  // Pairs of a name and a value, above a table that has two columns itself.
  return apart && filled == 2 && widest == 2 && row <= 8 && !is_table(rows, best, row) &&
         rows[row].text() != rows[best].text() && rows.labels_values(row);
}

/// Looks past export details and scattered notes, which may be as wide as the table.
std::size_t main_header_row(const Outline& rows) {
  auto best = first_wide_row(rows);
  auto widest = rows[best].filled();
  for (auto row = best + 1; row + 1 < std::min(rows.size(), most_titles) && rows.width() > 1;
       ++row) {
    if (displaces(rows, row, best, widest)) best = row;
    widest = std::max(widest, rows[row].filled());
  }
  return best;
}

/// Every used column has a name of its own in the row.
bool names_all(const Outline& rows, std::size_t row) {
  std::set<std::string_view> names;
  for (std::size_t column = 0; column < rows.width(); ++column) {
    const auto name = rows[row][column].text();
    if (name.empty() ? is_used(rows, row, column) : !names.insert(name).second) return false;
  }
  return true;
}

/// How a row's labels lie over the row below it.
struct Grouping {
  int groups = 0;  ///< Labels that cover two or more names.
  int lone = 0;    ///< Labels over one different name.
  bool title = false;
};

Grouping grouping(const Outline& rows, std::size_t row) {
  const Row upper = rows[row];
  const Row lower = rows[row + 1];
  Grouping found;
  for (std::size_t column = 0; column < rows.width();) {
    const auto start = column++;
    const auto label = upper[start].text();
    if (label.empty()) continue;
    int covered = lower[start].empty() || lower[start].text() == label ? 0 : 1;
    for (; column < rows.width() && (upper[column].empty() || upper[column].text() == label);
         ++column) {
      covered += lower[column].empty() ? 0 : 1;
    }
    found.groups += covered >= 2 ? 1 : 0;
    found.lone += covered == 1 ? 1 : 0;
    found.title = upper.filled() == 1 && static_cast<std::size_t>(covered) == lower.filled() &&
                  (start == 0 || !is_used(rows, row, start - 1));
  }
  return found;
}

bool is_group_row(const Outline& rows, std::size_t row) {
  if (rows[row + 1].after_blank || is_comment(rows[row])) return false;
  const auto found = grouping(rows, row);
  const bool is_detail =
      rows[row].filled() == 2 && found.lone == 1 && !rows[row][0].empty() && !rows[row][1].empty();
  return found.groups > 0 && !found.title && !is_detail &&
         (found.lone == 0 || !names_all(rows, row + 1) || rows[row][0].empty());
}

bool has_merge(const Row& row) {
  return std::ranges::any_of(row.cells, [](Cell cell) { return cell.origin() == Origin::spanned; });
}

bool is_lower_level(const Outline& rows, std::size_t row) {
  if (rows[row].after_blank || names_all(rows, row - 1) || grouping(rows, row - 1).groups == 0) {
    return false;
  }
  return rows.labels_values(row) || (has_merge(rows[row - 1]) && !rows.has_values(row));
}

/// Short labels under the names of the number columns, and no more than that under the others.
bool is_units_row(const Outline& rows, std::size_t row) {
  if (rows.width() < 2 || rows.has_values(row)) return false;
  if (rows[row].text().find_first_not_of("-= ") == std::string::npos) return true;  // Or a rule.
  bool labels_a_value = false;
  for (std::size_t column = 0; column < rows.width(); ++column) {
    const auto text = rows[row][column].text();
    const bool bracketed = text.starts_with('(') || text.starts_with('[');
    const bool short_unit = is_value(rows.kind_below(row, column)) && text.size() <= 16;
    if (rows.kind(row, column) != Kind::missing && !bracketed && !short_unit &&
        !is_one_of(text, " unit units ")) {
      return false;
    }
    labels_a_value = labels_a_value || (short_unit && rows.kind(row, column) == Kind::text);
  }
  return labels_a_value;
}

Place guess_place(const Outline& rows) {
  auto main = main_header_row(rows);
  const bool blank_corner = rows[main][0].empty() && is_used(rows, main, 0);
  if (rows.is_data(main) && !blank_corner) {
    const bool named_above =
        main > 0 && !rows[main].after_blank &&
        (rows[main - 1].filled() > 1 || (rows[main - 1][0].empty() && rows.width() == 2) ||
         rows.labels_values(main - 1));
    if (!named_above) return {main, main};
    --main;
  }
  Place place{main, main + 1};
  const auto has_room = [&] { return place.end - place.begin < most_levels; };
  while (place.end + 1 < rows.size() && has_room() && is_lower_level(rows, place.end)) ++place.end;
  while (place.begin > 0 && has_room() && is_group_row(rows, place.begin - 1)) --place.begin;
  place.units_follow = place.end + 1 < rows.size() && is_units_row(rows, place.end);
  return place;
}

Place choose_place(const Sheet& sheet, const Block& top, const LoadOptions& options) {
  if (options.header_row == 0) return {};
  std::size_t begin = 0;
  if (options.header_row) {
    while (begin < top.size() && top[begin].line < *options.header_row) ++begin;
    if (begin == top.size()) {
      throw Error(fmt::format("--header-row {} is past {} {}, the last where a header can be",
                              *options.header_row, sheet.row_word, top[begin - 1].line));
    }
  } else {
    const auto guess = guess_place(Outline(top));
    if (!options.header_depth) return guess;
    begin = guess.begin;
  }
  return {begin, std::min<std::size_t>(top.size(), begin + options.header_depth.value_or(1))};
}

/// Each column's labels from top to bottom, where a group's label reaches over the cells after it.
std::vector<std::string> level_names(const Block& top, const Place& place) {
  std::size_t width = 0;
  for (auto row = place.begin; row < place.end; ++row) {
    width = std::max(width, top[row].cells.size());
  }
  std::vector<std::string> names(width);
  std::vector<std::string_view> above(width);
  std::vector<bool> starts_group(width);
  for (auto row = place.begin; row < place.end; ++row) {
    const bool blanks_span = row + 1 < place.end && !has_merge(top[row]);
    std::string_view label;
    for (std::size_t column = 0; column < width; ++column) {
      const Cell cell = top[row][column];
      const bool covered = cell.origin() == Origin::spanned ||
                           (cell.empty() && blanks_span && !starts_group[column] &&
                            !top[place.end - 1][column].empty());
      if (!covered) label = cell.text();
      starts_group[column] = starts_group[column] || !cell.empty();
      if (!label.empty() && label != above[column]) names[column].append(" ").append(label);
      above[column] = label;
    }
  }
  for (auto& name : names) name = one_line(name);
  return names;
}

/// Units go into the caption, and into the names only where those would otherwise repeat.
void take_units(const Row& units, Header& header) {
  const auto plain = header.names;
  std::vector<std::string> pairs;
  for (std::size_t column = 0; column < plain.size(); ++column) {
    if (units[column].empty()) continue;
    const auto unit = one_line(units[column].text());
    pairs.push_back(plain[column] + ": " + unit);
    if (plain[column].empty() || std::ranges::count(plain, plain[column]) > 1) {
      header.names[column] = one_line(plain[column] + " " + unit);
    }
  }
  header.titles.push_back(join(pairs, ", "));
  ++header.rows;
}

std::vector<LoadNotice> explain(const Sheet& sheet, const Block& top, const Place& place) {
  const auto& word = sheet.row_word;
  const auto line = top[place.begin].line;
  std::vector<LoadNotice> notices;
  const auto note = [&](std::string text) { notices.push_back({"", std::move(text)}); };
  if (place.begin > 0) {
    note(
        fmt::format("The text above {} {} is read as a title, not as data; --header-row {} starts "
                    "the table at the top.",
                    word, line, top[0].line));
  }
  if (place.begin == place.end) {
    note(
        fmt::format("The table seems to have no header, so {0} {1} is data; --header-row {1} "
                    "makes it the header.",
                    word, line));
  }
  if (place.end > place.begin + 1) {
    note(
        fmt::format("The header is read from {}s {} to {}; --header-row and --header-depth say "
                    "otherwise.",
                    word, line, top[place.end - 1].line));
  }
  if (place.units_follow) {
    note(fmt::format("The text on {} {} is read as units; --header-depth {} makes it data.", word,
                     top[place.end].line, place.end - place.begin));
  }
  return notices;
}

}  // namespace

Header find_header(const Sheet& sheet, const Block& top, const LoadOptions& options) {
  Header header;
  if (sheet.header) {
    for (const auto& name : *sheet.header) header.names.push_back(one_line(name));
    if (sheet.may_have_totals) header.levels = {*sheet.header};
    return header;
  }
  if (top.size() == 0) return header;
  const auto place = choose_place(sheet, top, options);
  header.rows = place.end;
  header.names = level_names(top, place);
  for (std::size_t row = 0; row < place.begin; ++row) {
    header.titles.push_back(one_line(top[row].text()));
  }
  if (place.units_follow) take_units(top[place.end], header);
  for (auto row = place.begin; row < header.rows; ++row) {
    auto& level = header.levels.emplace_back();
    for (const Cell cell : top[row].cells) level.emplace_back(cell.text());
  }
  if (!options.header_row) header.notices = explain(sheet, top, place);
  return header;
}

}  // namespace rowsight::load

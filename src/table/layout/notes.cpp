#include "table/layout/notes.h"

#include <algorithm>

#include "table/values/text.h"

namespace rowsight::load {
namespace {

constexpr std::string_view note_words =
    " note notes footnote footnotes nb source sources quelle hinweis anmerkung fuente nota fonte"
    " generated exported printed updated prepared downloaded copyright disclaimer confidential ";

std::string_view first_text(const Row& row) {
  const auto found = std::ranges::find_if(row.cells, [](Cell cell) { return !cell.empty(); });
  return found == row.cells.end() ? "" : found->text();
}

bool announces_note(const Row& row) {
  const auto text = first_text(row);
  for (const std::string_view sign : {"*", "†", "‡", "©", "# ", "(", "[", "¹", "注", "来源"}) {
    if (text.starts_with(sign) && kind_of(Cell(text)) == Kind::text) return true;
  }
  return text.ends_with(':') || is_one_of(text.substr(0, text.find_first_of(" :.")), note_words) ||
         (row.filled() == 1 && text.find(": ") < 25 && text.size() > 40);
}

/// Several words, and much longer than the cells of its column.
bool is_sentence(const Row& row, std::span<const Survey> surveys) {
  const auto text = first_text(row);
  const std::size_t column = std::ranges::find(row.cells, false, &Cell::empty) - row.cells.begin();
  const auto usual = column < surveys.size() ? surveys[column].sampled_length : 0;
  return std::ranges::count(text, ' ') >= 2 && text.size() > 2 * usual;
}

/// It has words where the data has values, or a sentence without the label that data rows have.
bool misfits(const Row& row, std::span<const Survey> surveys) {
  const auto label = std::ranges::find_if(surveys, [](const Survey& s) { return s.filled > 0; });
  const bool unlabelled = row[label - surveys.begin()].empty();
  for (std::size_t column = 0; column < surveys.size(); ++column) {
    if (is_value(surveys[column].kind) && kind_of(row[column]) == Kind::text) {
      return unlabelled || first_text(row).find(' ') != std::string_view::npos;
    }
  }
  return unlabelled && is_sentence(row, surveys);
}

bool has_value(const Row& row) {
  return std::ranges::any_of(row.cells, [](Cell cell) { return is_value(kind_of(cell)); });
}

}  // namespace

bool may_be_note(const Row& row, std::size_t width) {
  const auto filled = row.filled();
  if (filled == width) return false;
  // An unquoted note is split at its commas.
  const auto label = first_text(row).substr(0, 12);
  const auto colon = label.find(": ");
  if (colon != std::string_view::npos && is_one_of(label.substr(0, colon), note_words)) return true;
  if (filled > width) return false;
  return filled == 1 || filled * 3 <= width || (filled == 2 && announces_note(row));
}

bool is_interjection(const Row& row, std::size_t width) {
  if (width < 2 || row.filled() != 1) return false;
  const auto spanned = std::ranges::count(row.cells, Origin::spanned, &Cell::origin);
  return static_cast<std::size_t>(spanned) + 1 >= width ||
         (row.cells.size() == 1 && row[0].text().starts_with("# "));
}

std::size_t first_note(const Block& tail, std::span<const Survey> surveys, bool body_has_gaps) {
  std::size_t paragraph = 0;  // Where the rows without a blank between them begin.
  for (std::size_t i = 0; i < tail.size(); ++i) {
    const Row row = tail[i];
    if (row.after_blank) paragraph = i;
    // Where nearly empty rows are common, one that adjoins the data needs a label such as "Note:".
    const bool stands_out = row.after_blank || !body_has_gaps || first_text(row).find(':') < 12;
    if (stands_out && announces_note(row)) return i;
    if (has_value(row)) {
      paragraph = i + 1;
    } else if (misfits(row, surveys)) {
      return body_has_gaps ? i : paragraph;
    } else if (row.after_blank ? !body_has_gaps || is_sentence(row, surveys)
                               : !body_has_gaps && is_sentence(row, surveys)) {
      return i;
    }
  }
  return tail.size();
}

bool starts_another_table(const Row& row, std::span<const Survey> surveys) {
  if (row.filled() < 2 || has_value(row)) return false;
  int named = 0;
  for (std::size_t column = 0; column < std::min(surveys.size(), row.cells.size()); ++column) {
    if (!is_value(surveys[column].kind) || row[column].empty()) continue;
    if (surveys[column].filled < 2 || kind_of(row[column]) != Kind::text) return false;
    if (is_one_of(row[column].text(), " unknown tbd tba tbc pending ")) return false;
    ++named;
  }
  return named > 0;
}

}  // namespace rowsight::load

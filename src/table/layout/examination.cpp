#include "table/layout/examination.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rowsight/error.h"
#include "table/layout/notes.h"
#include "table/names.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

constexpr std::size_t most_tail_rows = 200;
constexpr std::size_t most_suspect_cells = 1'000'000;
constexpr std::size_t most_caption_bytes = 4000;

/// "line 7", "lines 7, 9, 12 and 40 more".
std::string name_lines(const Sheet& sheet, std::span<const std::int64_t> lines) {
  const auto shown = lines.first(std::min<std::size_t>(lines.size(), 5));
  const auto more = lines.size() - shown.size();
  return fmt::format("{}{} {}{}", sheet.row_word, lines.size() > 1 ? "s" : "",
                     fmt::join(shown, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

void add_to_caption(Findings& findings, const std::string& text) {
  if (!text.empty()) findings.caption.append(findings.caption.empty() ? "" : "\n").append(text);
}

void note(Findings& findings, std::string text) {
  findings.notices.push_back({"", std::move(text)});
}

}  // namespace

bool Selection::includes(std::int64_t row) const {
  return row >= begin && row < end && !std::ranges::binary_search(skipped, row);
}

void Examination::Data::add(const Row& row) {
  if (row.cells.size() > surveys.size()) surveys.resize(row.cells.size());
  for (std::size_t i = 0; i < row.cells.size(); ++i) surveys[i].see(row.cells[i], row.line);
  ++rows;
}

Examination::Examination(const Sheet& sheet, const Block& top, const LoadOptions& options)
    : sheet_(sheet), options_(options), header_(find_header(sheet, top, options)) {
  data_.surveys.resize(header_.names.size());
  const auto named = [](const std::string& name) { return !name.empty(); };
  width_ = std::ranges::count_if(header_.names, named);
  label_column_ = std::ranges::find_if(header_.names, named) - header_.names.begin();
  if (header_.rows < top.size()) {
    const Row first = top[header_.rows];
    width_ = std::max(width_, first.filled());
    const auto filled = std::ranges::find(first.cells, false, &Cell::empty);
    label_column_ = std::min<std::size_t>(label_column_, filled - first.cells.begin());
  }
  see(top);
}

void Examination::see(const Block& block) {
  for (std::size_t i = 0; i < block.size() && !end_; ++i) {
    const auto index = seen_++;
    if (index >= static_cast<std::int64_t>(header_.rows)) see(block[i], index);
  }
}

void Examination::see(const Row& row, std::int64_t index) {
  if (options_.last_row && row.line > *options_.last_row) {
    end_ = index;
    return;
  }
  const bool may_have_notes = !sheet_.header && !options_.last_row;
  const bool doubtful = may_have_notes && may_be_note(row, width_);
  const bool interjects = doubtful && is_interjection(row, width_);
  if (interjects || repeats_header(row)) {
    skipped_.push_back(index);
    if (skipped_lines_.size() < most_suspect_cells) skipped_lines_.push_back(row.line);
    if (interjects && interjections_.size() < most_tail_rows) {
      interjections_.push_back(one_line(row.text()));
    }
    return;
  }
  const bool after_blank = row.after_blank || (tail_.size() > 0 && tail_[0].after_blank);
  if (may_have_notes && after_blank && !doubtful && starts_another_table(row, data_.surveys)) {
    end_ = index;
    other_table_line_ = row.line;
    return;
  }
  const bool lone_text = doubtful && row.filled() == 1 && !row[label_column_].empty();
  if (!lone_text && hold_if_total(row, index)) return;
  if (!doubtful || tail_.size() >= most_tail_rows) take_tail_as_data();
  if (!doubtful) return take_data(row);
  tail_.add_copy(row);
  tail_indices_.push_back(index);
}

void Examination::take_data(const Row& row) {
  data_.add(row);
  const auto expected = header_.names.size();
  if (sheet_.delimiter == 0 || sheet_.header || expected == 0 || row.cells.size() == expected)
    return;
  // Blanks past the header's end, or missing cells under blank names, hide nothing.
  const bool longer = row.cells.size() > expected;
  if (longer ? Row{row.cells.subspan(expected)}.filled() == 0
             : header_.names[row.cells.size()].empty())
    return;
  if (longer && options_.delimiter.empty()) {
    throw Error(fmt::format(
        "line {} has {} cells but the header has {}; put quotes around cells that hold the "
        "delimiter, or set --header-row, or name the --delimiter to load it as it is",
        row.line, row.cells.size(), expected));
  }
  if (++ragged_rows_ == 1) first_ragged_ = {row.line, std::to_string(row.cells.size())};
}

void Examination::take_tail_as_data() {
  if (tail_.size() == 0) return;
  for (std::size_t i = 0; i < tail_.size(); ++i) take_data(tail_[i]);
  body_has_gaps_ = true;
  tail_.clear();
  tail_indices_.clear();
}

bool Examination::hold_if_total(const Row& row, std::int64_t index) {
  if (options_.totals == "keep" || width_ < 2) return false;
  if (!sheet_.may_have_totals && !row.known_total) return false;
  auto label = total_label(row);
  if (label == TotalLabel::none && row[label_column_].empty() && data_.rows >= 2 &&
      label_column_ < data_.surveys.size() && data_.surveys[label_column_].filled == data_.rows &&
      std::ranges::none_of(row.cells, [](Cell cell) { return kind_of(cell) == Kind::text; })) {
    label = TotalLabel::blank;
  }
  if (label == TotalLabel::none) return false;
  if (suspect_cells_ > most_suspect_cells * (label >= TotalLabel::bare ? 4 : 1)) {
    if (label >= TotalLabel::bare && unchecked_line_ == 0) unchecked_line_ = row.line;
    return false;
  }
  const auto is_number = [](Cell cell) { return kind_of(cell) == Kind::number; };
  if (label < TotalLabel::bare && std::ranges::none_of(row.cells, is_number)) return false;

  take_tail_as_data();
  if (row.cells.size() > data_.surveys.size()) data_.surveys.resize(row.cells.size());
  suspects_.push_back({label, RunningSums(data_.rows, data_.surveys)});
  suspect_indices_.push_back(index);
  suspect_rows_.add_copy(row);
  suspect_cells_ += data_.surveys.size() + row.text().size() / sizeof(Cell);
  return true;
}

bool Examination::repeats_header(const Row& row) const {
  if (width_ < 2) return false;
  for (const auto& level : header_.levels) {
    if (level.empty() || row.cells.size() != level.size() || row[0].text() != level[0]) continue;
    // A header of numbers or years could equal a data row by chance.
    if (std::ranges::equal(row.cells, level, {}, &Cell::text) &&
        std::ranges::any_of(row.cells, [](Cell cell) { return kind_of(cell) == Kind::text; })) {
      return true;
    }
  }
  return false;
}

void Examination::settle_totals(Data& data, Findings& findings) const {
  const auto confirmed = confirm_totals(suspects_, suspect_rows_, data_.surveys, data_.rows);
  std::vector<std::int64_t> dropped;
  std::vector<std::int64_t> kept;
  for (std::size_t i = 0; i < suspects_.size(); ++i) {
    const Row row = suspect_rows_[i];
    const bool labelled = suspects_[i].label >= TotalLabel::bare;
    if (confirmed[i] || (labelled && options_.totals == "drop")) {
      findings.totals.add_copy(row);
      findings.data.skipped.push_back(suspect_indices_[i]);
      dropped.push_back(row.line);
    } else {
      data.add(row);
      if (labelled) kept.push_back(row.line);
    }
  }
  if (!dropped.empty() && sheet_.files.empty()) {  // Each joined file has said so already.
    note(findings, fmt::format("The totals on {} are left out of the data and kept in the schema "
                               "`totals`; --totals keep makes them data.",
                               name_lines(sheet_, dropped)));
  }
  if (!kept.empty()) {
    note(findings, fmt::format("What is labelled as a total on {} does not add up and is read as "
                               "data; --totals drop leaves it out.",
                               name_lines(sheet_, kept)));
  }
}

void Examination::settle_notes(Data& data, Findings& findings) const {
  const auto first = first_note(tail_, data.surveys, body_has_gaps_);
  for (std::size_t i = 0; i < first; ++i) data.add(tail_[i]);
  for (auto i = first; i < tail_.size(); ++i) {
    add_to_caption(findings, one_line(tail_[i].text()));
    findings.data.skipped.push_back(tail_indices_[i]);
  }
  if (first == tail_.size()) return;
  note(findings, fmt::format("The text from {} {} on is read as notes, not as data; --last-row {} "
                             "makes it data.",
                             sheet_.row_word, tail_[first].line, tail_[tail_.size() - 1].line));
}

void Examination::explain_rows(Findings& findings) const {
  const auto& word = sheet_.row_word;
  if (!skipped_lines_.empty()) {
    note(findings, fmt::format("Headings or remarks on {} are not read as data; --last-row keeps "
                               "all but repeats of the header.",
                               name_lines(sheet_, skipped_lines_)));
  }
  if (other_table_line_ != 0) {
    note(findings,
         fmt::format("Another table seems to start on {0} {1} and is left out; "
                     "--header-row {1} reads it, and --last-row makes it part of this one.",
                     word, other_table_line_));
  }
  if (unchecked_line_ != 0) {
    note(findings, fmt::format("There are too many rows labelled as totals to check, so from {} on "
                               "they are data; --totals keep treats all of them so.",
                               sheet_.place(unchecked_line_)));
  }
  if (ragged_rows_ > 0) {
    note(findings,
         fmt::format("The header has {} cells but {} {} has {}{}, so values may be in the wrong "
                     "columns; check that row.",
                     header_.names.size(), word, first_ragged_.line, first_ragged_.text,
                     ragged_rows_ > 1 ? fmt::format(" ({} such rows)", ragged_rows_) : ""));
  }
}

std::vector<TypedColumn> Examination::name_columns(const Data& data) const {
  std::vector<TypedColumn> columns;
  std::vector<std::string> names;
  for (std::size_t position = 0; position < data.surveys.size(); ++position) {
    auto name = position < header_.names.size() ? header_.names[position] : "";
    if (name.empty() && data.surveys[position].filled == 0) continue;
    columns.push_back({.position = position});
    names.push_back(std::move(name));
  }
  names = column_names(names);
  for (std::size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
  return columns;
}

Findings Examination::conclude() const {
  Findings findings{.notices = header_.notices};
  findings.data.begin = static_cast<std::int64_t>(header_.rows);
  findings.data.end = end_.value_or(findings.data.end);
  findings.data.skipped = skipped_;
  add_to_caption(findings, sheet_.caption);
  for (const auto& text : header_.titles) add_to_caption(findings, text);
  for (const auto& text : interjections_) add_to_caption(findings, text);

  auto data = data_;
  settle_totals(data, findings);
  settle_notes(data, findings);
  explain_rows(findings);
  std::ranges::sort(findings.data.skipped);
  findings.caption = abbreviate(findings.caption, most_caption_bytes);
  findings.rows = data.rows;

  findings.total_columns = findings.data.columns = name_columns(data);
  std::ranges::move(choose_types(findings.data.columns, data.surveys, sheet_, options_),
                    std::back_inserter(findings.notices));
  for (std::size_t i = 0; i < findings.totals.size(); ++i) data.add(findings.totals[i]);
  choose_types(findings.total_columns, data.surveys, sheet_, options_);
  return findings;
}

}  // namespace rowsight::load

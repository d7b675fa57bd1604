#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/layout/header.h"
#include "table/layout/totals.h"
#include "table/sheet.h"
#include "table/values/typing.h"

namespace rowsight::load {

/// Which of a sheet's rows and columns make a table. Rows are counted from 0 in reading order.
struct Selection {
  std::vector<TypedColumn> columns;
  std::int64_t begin = 0;
  std::int64_t end = std::numeric_limits<std::int64_t>::max();
  std::vector<std::int64_t> skipped;  ///< Sorted.

  [[nodiscard]] bool includes(std::int64_t row) const;
  bool operator==(const Selection&) const = default;
};

struct Findings {
  Selection data;
  std::int64_t rows = 0;
  Block totals;
  /// The columns of `data`, with types that hold the totals too.
  std::vector<TypedColumn> total_columns;
  std::string caption;
  std::vector<LoadNotice> notices;
};

/// Follows a sheet's rows once, in bounded memory, to tell data from titles, totals and notes,
/// and to type the columns. Doubtful rows are set aside until the end. The sheet and the options
/// must outlive it.
class Examination {
 public:
  /// Starts with the sheet's first block.
  Examination(const Sheet& sheet, const Block& top, const LoadOptions& options);

  void see(const Block& block);
  /// What holds if the sheet ends with the rows seen so far.
  [[nodiscard]] Findings conclude() const;

 private:
  /// The evidence from the rows known to be data.
  struct Data {
    void add(const Row& row);

    std::vector<Survey> surveys;
    std::int64_t rows = 0;
  };

  void see(const Row& row, std::int64_t index);
  void take_data(const Row& row);
  void take_tail_as_data();
  bool hold_if_total(const Row& row, std::int64_t index);
  [[nodiscard]] bool repeats_header(const Row& row) const;
  void settle_totals(Data& data, Findings& findings) const;
  void settle_notes(Data& data, Findings& findings) const;
  void explain_rows(Findings& findings) const;
  [[nodiscard]] std::vector<TypedColumn> name_columns(const Data& data) const;

  const Sheet& sheet_;
  const LoadOptions& options_;
  Header header_;
  std::size_t width_ = 0;         ///< How many columns the table uses.
  std::size_t label_column_ = 0;  ///< The first of them.
  std::int64_t seen_ = 0;
  Data data_;
  bool body_has_gaps_ = false;  ///< Some data row is nearly empty.

  std::vector<Suspect> suspects_;
  std::vector<std::int64_t> suspect_indices_;
  Block suspect_rows_;
  std::size_t suspect_cells_ = 0;
  std::int64_t unchecked_line_ = 0;  ///< Of the first suspect that there was no room for.

  Block tail_;  ///< The nearly empty rows since the last full one.
  std::vector<std::int64_t> tail_indices_;

  std::vector<std::int64_t> skipped_;  ///< Repeated headers and interjections.
  std::vector<std::int64_t> skipped_lines_;
  std::vector<std::string> interjections_;
  std::optional<std::int64_t> end_;
  std::int64_t other_table_line_ = 0;
  std::int64_t ragged_rows_ = 0;
  Example first_ragged_;
};

}  // namespace rowsight::load

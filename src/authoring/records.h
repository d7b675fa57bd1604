#pragma once

#include "authoring/dice.h"
#include "authoring/sample.h"
#include "rowsight/authoring.h"

namespace rowsight::authoring {

/// The user's records, from which the tables are drawn. The arguments must outlive it.
class Records {
 public:
  /// Throws if the file or `group_by` does not suit.
  Records(Engine& engine, const GenerateOptions& options, Control& control);

  [[nodiscard]] const TableDescription& about() const { return about_; }
  /// Changes with any cell.
  [[nodiscard]] std::string digest() const;
  /// Writes the table of that number, counted from 0, which depends only on the seed.
  [[nodiscard]] Sample draw(std::size_t number) const;

 private:
  void choose_groupings();
  [[nodiscard]] std::string group_of(std::size_t number, std::size_t least_rows,
                                     const std::string& salt) const;
  [[nodiscard]] std::vector<std::size_t> columns_to_leave_out(Dice& dice) const;
  void assign_uses(Sample& sample, const std::string& salt) const;

  const GenerateOptions& options_;
  Queried source_;
  TableDescription about_;
  std::vector<std::string> groupings_;  ///< SQL; empty for rows drawn from all the records.
};

}  // namespace rowsight::authoring

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "rowsight/description.h"

namespace rowsight {

/// A question with the query that answered it, so that other files get the same reading.
struct SavedQuestion {
  struct Table {
    std::string name;  ///< As `sql` spells it.
    std::vector<std::string> columns;
  };

  std::string id;
  std::string question;
  std::string reading;
  std::string sql;
  std::vector<Table> tables;  ///< Those that `sql` reads, in order of mention.
};

/// A saved query, made to read other tables.
struct FittedQuery {
  std::string sql;
  std::vector<std::string> tables;  ///< One for each of `SavedQuestion::tables`.
};

/// Gives each saved table the one of `tables` that has most of its columns, and of equals the
/// last; `first`, if given, is taken for the first. Throws an `Error` if none has half of them.
FittedQuery fit_query(const SavedQuestion& saved, std::span<const TableDescription> tables,
                      const std::string& first = "");

/// The saved questions in a data folder. It is shared and protected as that of `Corrections` is.
class SavedQuestions {
 public:
  explicit SavedQuestions(std::filesystem::path data_dir) : data_dir_(std::move(data_dir)) {}

  /// Oldest first.
  [[nodiscard]] std::vector<SavedQuestion> list() const;
  /// Fills in `id`, and `tables` from those given. Replaces one with the same question and query.
  SavedQuestion save(SavedQuestion saved, std::span<const TableDescription> tables);
  /// False if there is no such question.
  bool remove(const std::string& id);

 private:
  std::filesystem::path data_dir_;
};

}  // namespace rowsight

#pragma once

#include <deque>
#include <string>
#include <vector>

#include "rowsight/source.h"
#include "table/formats/spool.h"
#include "table/sheet.h"

namespace rowsight::load {

/// Whether two tables have so many column names in common that they are parts of one.
bool are_alike(const std::vector<std::string>& names, const std::vector<std::string>& others);

/// Joins the tables of several files that are alike, matching columns by name. It joins text, so
/// that each column is typed once for all of them.
class Joiner {
 public:
  Joiner(const LoadOptions& options, const Workspace& workspace)
      : options_(options), workspace_(workspace) {}

  /// Sheets of one file are never joined with each other. A new table is called `name`.
  void add(const Sheet& sheet, const std::string& file, const std::string& name);
  std::vector<Sheet> finish();

 private:
  struct Group {
    Sheet sheet;
    Spool spool;
  };
  Group& group_for(const Sheet& sheet, const std::vector<std::string>& names,
                   const std::string& file, const std::string& name);

  const LoadOptions& options_;
  const Workspace& workspace_;
  std::deque<Group> groups_;
};

}  // namespace rowsight::load

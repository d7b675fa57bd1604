#pragma once

#include <deque>
#include <vector>

#include "profile/field.h"

namespace rowsight {

/// Each value of `from` names one row of another table, by that table's unique `key`.
struct Join {
  const Field* from = nullptr;
  const Field* key = nullptr;
  const Field* rival = nullptr;  ///< Another column that refers to the same table just as well.
};

/// Infers at most one join from each table to each other, from names and values.
std::vector<Join> infer_joins(Database& database, const std::vector<TableDescription>& tables,
                              const std::deque<Field>& fields);

}  // namespace rowsight

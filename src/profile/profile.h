#pragma once

#include <deque>
#include <vector>

#include "profile/field.h"
#include "profile/joins.h"
#include "profile/value_index.h"
#include "rowsight/description.h"
#include "table/catalog.h"

namespace rowsight {

/// What is known about the loaded tables before any question. Needs no model. Its parts point
/// into each other, so it can be moved but not copied.
struct Profile {
  std::vector<TableDescription> tables;  ///< In the catalog's order.
  std::deque<Field> fields;              ///< Each column, followed by what can be taken out of it.
  ValueIndex values;
  /// Text columns with too many values for the index, which are searched in SQL.
  std::vector<const Field*> unindexed;
  std::vector<Join> joins;

  Profile() = default;
  Profile(Profile&&) noexcept = default;
  Profile& operator=(Profile&&) noexcept = default;
};

Profile make_profile(Catalog& catalog);

}  // namespace rowsight

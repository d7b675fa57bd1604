#pragma once

#include <memory>
#include <vector>

#include "rowsight/description.h"
#include "table/catalog.h"

namespace rowsight {

/// What is known about the loaded tables before any question. Needs no model.
struct Profile {
  std::vector<TableDescription> tables;  ///< In the catalog's order.
};

/// The catalog must have its macros, which a `QueryRunner` installs.
Profile make_profile(Catalog& catalog);

}  // namespace rowsight

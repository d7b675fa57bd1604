#pragma once

#include "table/database.h"

namespace rowsight {

/// Defines the documented macros of `macros.sql`, such as `number_in` and `date_in`.
void install_macros(Database& database);

}  // namespace rowsight

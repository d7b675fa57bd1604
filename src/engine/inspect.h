#pragma once

#include <functional>

#include "rowsight/engine.h"

namespace rowsight {

class Database;
struct Profile;

/// Calls `look` while no other request uses the tables.
void inspect(Tables& tables, const std::function<void(const Profile&, Database&)>& look);

}  // namespace rowsight

#include "query/macros.h"

#include "util/resources.h"

namespace rowsight {

void install_macros(Database& database) {
  database.query(std::string(resource("src/query/macros.sql")));
}

}  // namespace rowsight

#include "table/catalog.h"

#include <gtest/gtest.h>

#include "table/export.h"

namespace rowsight {
namespace {

TEST(Catalog, NamesTablesAndLocksTheDatabase) {
  const TempDir dir;
  const auto path = (dir.path() / "pets.parquet").string();
  write_rows({{{"n", "BIGINT"}}, {{std::int64_t{4}}, {Value()}}}, path);
  const std::vector<Source> sources = {path, Grid{"pets", "", {"a"}, {{"1"}}}};
  Control control;
  const auto catalog = load_catalog(sources, {}, dir.path(), control);
  EXPECT_EQ(catalog.tables[1].name, "pets_2");
  EXPECT_EQ(to_csv(catalog.database->query("SELECT n, _row FROM numbered.t")), "n,_row\n4,1\n,2\n");
  EXPECT_THROW(catalog.database->query("FROM glob('*')"), SqlError);
}

}  // namespace
}  // namespace rowsight

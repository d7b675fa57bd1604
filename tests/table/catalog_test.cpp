#include <fmt/format.h>

#include <fstream>

#include "table/export.h"
#include "table/loading.h"

namespace rowsight {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Sources : public Loading {
 protected:
  std::string parquet(const std::string& name, std::int64_t value) {
    const auto path = write(name, "");
    write_rows({{{"n", "BIGINT"}}, {{value}, {Value()}}}, path);
    return path;
  }

  /// Several blocks long, and large enough to be cached.
  static std::string large_csv() {
    std::string text = "id,cost,text\n";
    for (int id = 1; id <= 9000; ++id) text += fmt::format("{},2,{:x<4000}\n", id, "");
    return text;
  }

  std::vector<fs::path> cached_files() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(dir.path() / ".cache/tables")) {
      if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
  }
};

TEST_F(Sources, GetDistinctNames) {
  load({write("a/pets.csv", "x\n1\n"), write("b/Pets.tsv", "x\n2\n"), write("t.csv", "x\n3\n")});
  EXPECT_EQ(rows("FROM t, pets, Pets_2, t_2"), "1|1|2|3");
}

TEST_F(Sources, AreAllThatSqlCanReach) {
  const auto other = write("other.csv", "x\n1\n");
  load({parquet("odd [1] *.parquet", 4)});
  EXPECT_EQ(rows("FROM numbered.t"), "4|1|1; ~|2|2");
  for (const auto& sql : {"FROM " + sql_string(other), std::string("SET threads = 3"),
                          std::string("FROM incoming_rows()")}) {
    EXPECT_THROW(rows(sql), SqlError) << sql;
  }
}

TEST_F(Sources, AMissingFileGetsNearMatches) {
  write("sales.csv", "x\n1\n");
  EXPECT_THAT([&] { load({(dir.path() / "slaes.csv").string()}); },
              testing::ThrowsMessage<Error>(HasSubstr("did you mean 'sales.csv'")));
}

TEST_F(Sources, AFolderJoinsLikeFilesAndTypesThemTogether) {
  write("shop/jan.csv", "January\nDay,Sum\n02/01/2024,1\n03/01/2024,2\nTotal,3\n");
  write("shop/feb.csv", "sum;day;Note\n0,5;20/02/2024;x\n");
  write("shop/staff.csv", "Name\nAnn\n");
  write("shop/README.md", "Hello");
  load({(dir.path() / "shop").string()});
  EXPECT_EQ(table(), "sum|day|Note: 0.5|2024-02-20|x; 1.0|2024-01-02|~; 2.0|2024-01-03|~");
  EXPECT_EQ(rows("SELECT _source_row, parse_filename(_source_file) FROM numbered.t"),
            "2|feb.csv; 3|jan.csv; 4|jan.csv");
  EXPECT_EQ(rows("SELECT sum, Name FROM totals.t, staff"), "3.0|Ann");
}

TEST_F(Sources, AGlobJoinsParquetFiles) {
  parquet("log-1.parquet", 4);
  parquet("log-2.parquet", 5);
  load({(dir.path() / "log-*.parquet").string()});
  EXPECT_EQ(rows("SELECT n, _row, _source_row, parse_filename(_source_file) FROM numbered.log "
                 "WHERE n = 5"),
            "5|3|1|log-2.parquet");
}

TEST_F(Sources, LateRowsChangeTypesAndTotals) {
  load({write("big.csv", large_csv() + "R-1,0.25,y\nTotal,18000.25,\n")});
  EXPECT_EQ(types(), "VARCHAR|DECIMAL(18,2)|VARCHAR");
  EXPECT_EQ(rows("SELECT count(id), sum(cost), max(_source_row) FROM numbered.t"),
            "9001|18000.25|9002");
  EXPECT_EQ(rows("SELECT cost FROM totals.t"), "18000.25");
}

TEST_F(Sources, TheCacheFollowsTheFile) {
  const auto path = write("big.csv", large_csv());
  const auto sum = [&] {
    load({path});
    return rows("SELECT sum(cost) FROM t");
  };
  EXPECT_EQ(sum(), "18000");
  const auto fingerprint = catalog.tables[0].fingerprint;
  const auto rows_file = cached_files().at(0);
  const auto written = fs::last_write_time(rows_file);
  EXPECT_EQ(sum(), "18000");
  EXPECT_EQ(fs::last_write_time(rows_file), written);
  EXPECT_EQ(catalog.tables[0].fingerprint, fingerprint);

  const auto modified = fs::last_write_time(path);
  std::fstream(path).seekp(15) << '7';
  fs::last_write_time(path, modified);
  EXPECT_EQ(sum(), "18005");
  EXPECT_NE(catalog.tables[0].fingerprint, fingerprint);

  for (const auto& file : cached_files()) {
    std::fstream(file).seekp(40) << "damage";
    EXPECT_EQ(sum(), "18005");
  }
}

TEST_F(Sources, LoadingCanBeCancelled) {
  control.cancel();
  EXPECT_THROW(read("a\n1\n"), Cancelled);
}

TEST_F(Sources, ExportsKeepTypesAndNeverHoldFormulas) {
  const Rows result{{{"@a", "VARCHAR"}, {"b", "DECIMAL(9,2)"}, {"b", "DATE"}},
                    {{"=1+1", Decimal{"-1.50"}, "2024-02-29"}, {"x,\"y\"", Value(), Value()}}};
  EXPECT_EQ(to_csv(result), "'@a,b,b\n'=1+1,-1.50,2024-02-29\n\"x,\"\"y\"\"\",,\n");
  for (const auto* name : {"out.json", "out.parquet"}) {
    write_rows(result, dir.path() / name);
    load({(dir.path() / name).string()});
    EXPECT_EQ(rows("SELECT #1, #2 = -1.5, b_2 + 1 FROM t"), "=1+1|true|2024-03-01; x,\"y\"|~|~");
  }
  EXPECT_EQ(types(), "VARCHAR|DECIMAL(9,2)|DATE");
  EXPECT_THROW(write_rows(result, dir.path() / "out.pdf"), UsageError);
}

}  // namespace
}  // namespace rowsight

#include "eval/datasets/unzip.h"

#include <zip.h>

#include "eval/fixtures.h"

namespace rowsight {
namespace {

class Unzip : public InFolder {
 protected:
  void unpack(const std::vector<std::string>& names, std::int64_t most_bytes = 100) {
    std::filesystem::remove(at("a.zip"));
    auto* zip = zip_open(at("a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& name : names)
      zip_file_add(zip, name.c_str(), zip_source_buffer(zip, "cells", 5, 0), 0);
    ASSERT_EQ(zip_close(zip), 0);
    unzip(at("a.zip"), {"data/"}, at("out"), control, most_bytes);
  }
};

TEST_F(Unzip, TakesTheWantedFoldersOnly) {
  unpack({"top/data/x/a.tsv", "data/b.tsv", "top/code/c.py"});
  EXPECT_EQ(read_file(at("out/data/x/a.tsv")) + read_file(at("out/data/b.tsv")), "cellscells");
  EXPECT_FALSE(std::filesystem::exists(at("out/code")));
}

TEST_F(Unzip, RefusesWhatIsNotTheDataset) {
  EXPECT_THAT([&] { unpack({"top/data/../../escaped"}); }, Refuses("outside its folder"));
  EXPECT_FALSE(std::filesystem::exists(at("escaped")));
  EXPECT_THAT([&] { unpack({"data/a", "data/b"}, 9); }, Refuses("far larger"));
  EXPECT_THAT([&] { unpack({"other/a"}); }, Refuses("lacks"));
  EXPECT_THAT([&] { unzip(put("page.zip", "<html>"), {"data/"}, at("out"), control); },
              Refuses("not a zip"));
}

}  // namespace
}  // namespace rowsight

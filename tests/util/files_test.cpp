#include "util/files.h"

#include <gtest/gtest.h>

#include "rowsight/error.h"

namespace rowsight {

TEST(Files, AtomicWriteReplacesAndLeavesNoDraft) {
  const TempDir dir;
  write_file_atomically(dir.path() / "a", "old");
  write_file_atomically(dir.path() / "a", "new");
  EXPECT_EQ(read_file(dir.path() / "a"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
  EXPECT_THROW(write_file_atomically(dir.path() / "missing/a", "x"), Error);
}

TEST(Files, PrivateFoldersAreClosedToOthers) {
  const TempDir dir;
  make_private_dir(dir.path() / "a/b");
  EXPECT_EQ(std::filesystem::status(dir.path() / "a").permissions(),
            std::filesystem::perms::owner_all);
}

TEST(Files, Sha256MatchesTheStandardVector) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace rowsight

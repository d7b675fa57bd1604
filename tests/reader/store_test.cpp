#include "reader/store.h"

#include <gmock/gmock.h>

#include <thread>

#include "util/files.h"

namespace rowsight {
namespace {

namespace fs = std::filesystem;

class Store : public testing::Test {
 protected:
  void save(ReadingStore& store, const std::string& text, const Reading& reading) const {
    store.save(task, std::vector<Digest>{digest_of(text)}, {&reading, 1});
  }
  std::optional<Reading> find(ReadingStore&& store, const std::string& text) const {
    return find(store, text);
  }
  std::optional<Reading> find(ReadingStore& store, const std::string& text) const {
    return store.find(task, std::vector<Digest>{digest_of(text)}).front();
  }

  TempDir dir;
  fs::path file = dir.path() / "cache" / "readings.sqlite";
  Digest task = digest_of("task");
};

TEST_F(Store, KeepsReadingsPrivatelyBetweenRuns) {
  ReadingStore store(file);
  save(store, "a", {.probability = 0.25, .text = "seven", .number = 7});
  const auto found = find(ReadingStore(file), "a");
  ASSERT_TRUE(found);
  EXPECT_EQ(found->probability, 0.25);
  EXPECT_EQ(found->text, "seven");
  EXPECT_EQ(found->number, 7);
  EXPECT_FALSE(find(store, "b"));
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Store, FailuresLastForOneRun) {
  ReadingStore store(file);
  save(store, "a", {.error = "timed out"});
  EXPECT_EQ(find(store, "a")->error, "timed out");
  EXPECT_FALSE(find(ReadingStore(file), "a"));
}

TEST_F(Store, StartsADamagedFileAfresh) {
  make_private_dir(file.parent_path());
  write_file_atomically(file, std::string(5000, 'x'));
  ReadingStore store(file);
  save(store, "a", {.probability = 1});
  EXPECT_TRUE(find(ReadingStore(file), "a"));
}

TEST_F(Store, FallsBackOnMemoryWhereItCannotWrite) {
  write_file_atomically(file.parent_path(), "a file where the folder should be");
  ReadingStore store(file);
  save(store, "a", {.probability = 1});
  EXPECT_TRUE(find(store, "a"));
}

TEST_F(Store, TwoWritersLoseNothing) {
  constexpr int each = 30;
  const auto write = [&](int first) {
    ReadingStore store(file);
    for (int i = first; i < first + each; ++i) save(store, std::to_string(i), {.probability = 1});
  };
  std::thread other(write, each);
  write(0);
  other.join();
  for (int i = 0; i < 2 * each; ++i) EXPECT_TRUE(find(ReadingStore(file), std::to_string(i))) << i;
}

}  // namespace
}  // namespace rowsight

#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>

#include "reader/reader.h"

namespace rowsight {

/// Stands for a task or a text in the store.
using Digest = std::array<unsigned char, 16>;
Digest digest_of(std::string_view bytes);
Digest digest_of_list(std::span<const std::string> list);

/// Where a cache folder keeps its readings; empty if the folder is.
inline std::filesystem::path readings_file(const std::filesystem::path& cache_dir) {
  return cache_dir.empty() ? cache_dir : cache_dir / "readings.sqlite";
}

/// Readings by task and text, in an SQLite file that several processes may share. It never fails:
/// a damaged file is started afresh, and what cannot be written stays in memory, as do failed
/// readings. Safe to call from several threads.
class ReadingStore {
 public:
  /// The file is opened on first use. An empty path keeps everything in memory.
  explicit ReadingStore(std::filesystem::path file);
  ~ReadingStore();
  ReadingStore(const ReadingStore&) = delete;
  ReadingStore& operator=(const ReadingStore&) = delete;

  std::vector<std::optional<Reading>> find(const Digest& task, std::span<const Digest> texts);
  void save(const Digest& task, std::span<const Digest> texts, std::span<const Reading> readings);

  std::optional<Reading> find(const Digest& task, std::string_view text);
  void save(const Digest& task, std::string_view text, const Reading& reading);

 private:
  class File;
  template <typename Action>
  bool with_file(Action action);

  std::filesystem::path path_;
  std::mutex mutex_;  // Guards the members below.
  std::unique_ptr<File> file_;
  std::map<std::pair<Digest, Digest>, Reading> unsaved_;
};

}  // namespace rowsight

#include "model/embedded/file_cache.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <vector>

#include "rowsight/error.h"
#include "util/files.h"

namespace rowsight::embedded {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view extension = ".cached";

/// Follows the value in its file. It covers the key, so a file under a wrong name is damaged too.
std::string seal(const std::string& key, std::string_view value) {
  const std::uint64_t sum =
      XXH3_64bits(key.data(), key.size()) ^ XXH3_64bits(value.data(), value.size());
  return {reinterpret_cast<const char*>(&sum), FileCache::seal_bytes};
}

MappedBytes map_file(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  const auto size = static_cast<std::size_t>(std::max<off_t>(lseek(descriptor, 0, SEEK_END), 0));
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (start == MAP_FAILED) return {};
  return {{static_cast<const char*>(start), size},
          {start, [size](void* mapped) { munmap(mapped, size); }}};
}

bool disk_has_room(const fs::path& dir, std::uintmax_t bytes) {
  constexpr std::uintmax_t most_spared = 5'000'000'000;
  std::error_code error;
  const auto space = fs::space(dir, error);
  return !error && space.available >= bytes + std::min(space.capacity / 10, most_spared);
}

struct Stored {
  fs::path path;
  std::uintmax_t bytes;
  FileCache::Time used;
};

/// Oldest first. Includes the drafts that a killed process left behind.
std::vector<Stored> list_files(const fs::path& dir) {
  std::vector<Stored> files;
  std::error_code error;
  for (fs::directory_iterator entry(dir, error), end; entry != end; entry.increment(error)) {
    if (entry->path().filename().string().find(extension) == std::string::npos) continue;
    Stored file{entry->path(), entry->file_size(error), {}};
    if (!error) file.used = entry->last_write_time(error);
    if (!error) files.push_back(std::move(file));
  }
  std::ranges::sort(files, {}, &Stored::used);
  return files;
}

}  // namespace

FileCache::FileCache(fs::path dir, std::uintmax_t cap_bytes)
    : dir_(cap_bytes > 0 ? std::move(dir) : fs::path()), cap_bytes_(cap_bytes) {}

fs::path FileCache::path(const std::string& key) const {
  return dir_ / (key + std::string(extension));
}

bool FileCache::touch(const std::string& key) {
  if (dir_.empty()) return false;
  std::error_code error;
  fs::last_write_time(path(key), Time::clock::now(), error);
  return !error;
}

std::optional<MappedBytes> FileCache::read(const std::string& key) {
  if (!touch(key)) return std::nullopt;
  const auto [bytes, mapping] = map_file(path(key));
  const auto value = bytes.substr(0, bytes.size() - std::min(bytes.size(), seal_bytes));
  if (bytes.substr(value.size()) == seal(key, value)) return MappedBytes{value, mapping};
  std::error_code ignored;
  fs::remove(path(key), ignored);
  return std::nullopt;
}

bool FileCache::make_room(std::uintmax_t bytes, Time spare_since) {
  bytes += seal_bytes;
  if (dir_.empty() || bytes > cap_bytes_) return false;
  try {
    make_private_dir(dir_);
  } catch (const Error&) {
    return false;
  }
  const auto files = list_files(dir_);
  auto total = bytes;
  for (const auto& file : files) total += file.bytes;
  const auto fits = [&] { return total <= cap_bytes_ && disk_has_room(dir_, bytes); };
  for (const auto& file : files) {
    if (fits() || file.used >= spare_since) break;
    std::error_code error;
    fs::remove(file.path, error);
    if (!error) total -= file.bytes;
  }
  return fits();
}

bool FileCache::write(const std::string& key, std::string value) {
  value += seal(key, value);
  try {
    write_file_atomically(path(key), value);
  } catch (const Error&) {
    return false;
  }
  std::error_code ignored;
  fs::permissions(path(key), fs::perms::owner_read | fs::perms::owner_write, ignored);
  return touch(key);
}

void FileCache::erase(std::string_view prefix) {
  std::error_code ignored;
  for (const auto& file : list_files(dir_))
    if (file.path.filename().string().starts_with(prefix)) fs::remove(file.path, ignored);
}

}  // namespace rowsight::embedded

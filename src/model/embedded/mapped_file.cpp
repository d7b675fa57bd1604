#include "model/embedded/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rowsight::embedded {

MappedFile::MappedFile(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  const auto size = static_cast<std::size_t>(std::max<off_t>(lseek(descriptor, 0, SEEK_END), 0));
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (start == MAP_FAILED) return;
  size_ = size;
  start_.reset(static_cast<const char*>(start),
               [start, size](const char*) { munmap(start, size); });
}

bool disk_has_room(const std::filesystem::path& dir, std::uintmax_t bytes) {
  constexpr std::uintmax_t most_spared = 5'000'000'000;
  std::error_code error;
  const auto space = std::filesystem::space(dir, error);
  return !error && space.available >= bytes + std::min(space.capacity / 10, most_spared);
}

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace rowsight::embedded

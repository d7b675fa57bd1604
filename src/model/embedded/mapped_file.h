#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace rowsight::embedded {

/// A file's content, read through the system's page cache rather than copied.
class MappedFile {
 public:
  /// A file that cannot be read has no bytes.
  explicit MappedFile(const std::filesystem::path& path);

  [[nodiscard]] std::string_view bytes() const { return {start_.get(), size_}; }

 private:
  std::shared_ptr<const char> start_;
  std::size_t size_ = 0;
};

/// Whether `bytes` more can be written in the folder and leave the disk comfortably free.
bool disk_has_room(const std::filesystem::path& dir, std::uintmax_t bytes);

/// A fast check against accidental damage.
std::uint64_t checksum(std::string_view bytes);

}  // namespace rowsight::embedded

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rowsight::embedded {

/// A file's content, read through the system's page cache rather than copied.
struct MappedBytes {
  std::string_view bytes;
  std::shared_ptr<void> mapping;  ///< Keeps `bytes` valid, even if the file is deleted.
};

/// A private folder of large values, within a size cap. Several processes may share it. It is a
/// cache, so nothing here throws: what cannot be read or written is simply not there.
class FileCache {
 public:
  using Time = std::filesystem::file_time_type;
  /// `write` appends this many bytes, without a copy if the string has room for them.
  static constexpr std::size_t seal_bytes = 8;

  /// With an empty `dir`, nothing is ever stored.
  FileCache(std::filesystem::path dir, std::uintmax_t cap_bytes);

  /// Marks the value as just used. False if there is none.
  bool touch(const std::string& key);
  /// A damaged file is deleted.
  std::optional<MappedBytes> read(const std::string& key);
  /// Deletes the values unused for longest until `bytes` more fit under the cap and leave the disk
  /// comfortably free, but none that was used since `spare_since`.
  bool make_room(std::uintmax_t bytes, Time spare_since);
  bool write(const std::string& key, std::string value);
  /// Deletes the values whose keys begin with `prefix`.
  void erase(std::string_view prefix);

 private:
  [[nodiscard]] std::filesystem::path path(const std::string& key) const;

  std::filesystem::path dir_;
  std::uintmax_t cap_bytes_;
};

}  // namespace rowsight::embedded

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace rowsight::embedded {

/// A private folder of saved states, within a size cap. Several processes may share it. It is a
/// cache, so nothing here throws: what cannot be read or written is simply not there.
class StateFiles {
 public:
  using Time = std::filesystem::file_time_type;

  /// With an empty `dir`, nothing is ever stored.
  StateFiles(std::filesystem::path dir, std::uintmax_t cap_bytes);

  /// Marks the state as just used. False if there is none.
  bool touch(const std::string& key);
  /// Passes the state to `use` and returns its result. A damaged file is deleted instead.
  bool read(const std::string& key, const std::function<bool(std::string_view)>& use);
  /// Deletes the states unused for longest until `bytes` more fit under the cap and on the disk,
  /// but none that was used since `spare_since`.
  bool make_room(std::uintmax_t bytes, Time spare_since);
  bool write(const std::string& key, std::string state);

 private:
  [[nodiscard]] std::filesystem::path path(const std::string& key) const;

  std::filesystem::path dir_;
  std::uintmax_t cap_bytes_;
};

}  // namespace rowsight::embedded

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace rowsight {

/// The variable's value; empty when it is not set.
std::string environment(const char* name);
/// The variable as a whole number above zero; `otherwise` when it is not set.
int positive_setting(const char* name, int otherwise);

/// `$XDG_CACHE_HOME/rowsight`, or `~/.cache/rowsight`.
std::filesystem::path user_cache_dir();
/// `$XDG_CONFIG_HOME/rowsight`, or `~/.config/rowsight`.
std::filesystem::path user_config_dir();

/// Creates the folder and its missing parents so that only the user can enter them.
void make_private_dir(const std::filesystem::path& dir);

std::string read_file(const std::filesystem::path& path);
/// Readers see the old content or the new, never a part. On failure the old file stays.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

/// SHA-256 in hexadecimal.
std::string sha256(std::string_view bytes);

/// A new private folder that is deleted, with its content, when this object ends.
class TempDir {
 public:
  explicit TempDir(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace rowsight

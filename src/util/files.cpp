#include "util/files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <system_error>

#include "rowsight/error.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path, int code = errno) {
  throw Error(fmt::format("Cannot {} '{}': {}.", action, path.string(),
                          std::generic_category().message(code)));
}

fs::path user_dir(const char* variable, const char* under_home) {
  const auto base = environment(variable);
  return (base.empty() ? fs::path(environment("HOME")) / under_home : fs::path(base)) / "rowsight";
}

}  // namespace

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

int positive_setting(const char* name, int otherwise) {
  const auto text = environment(name);
  if (text.empty()) return otherwise;
  int value = 0;
  const auto* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr == end && value > 0) return value;
  throw UsageError(fmt::format("{} is '{}'; set it to a whole number above zero.", name, text));
}

fs::path user_cache_dir() { return user_dir("XDG_CACHE_HOME", ".cache"); }
fs::path user_config_dir() { return user_dir("XDG_CONFIG_HOME", ".config"); }

void make_private_dir(const fs::path& dir) {
  std::error_code ignored;
  if (dir.empty() || fs::is_directory(dir, ignored)) return;
  if (dir.parent_path() != dir) make_private_dir(dir.parent_path());
  if (mkdir(dir.c_str(), S_IRWXU) == 0) return;
  const int code = errno;
  if (!fs::is_directory(dir, ignored)) fail("create the folder", dir, code);
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) fail("read", path);
  std::ostringstream content;
  content << file.rdbuf();
  return std::move(content).str();
}

void write_file_atomically(const fs::path& path, std::string_view content) {
  const fs::path draft = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  if (file && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const int code = errno;
  unlink(draft.c_str());
  fail("write", path, code);
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

TempDir::TempDir(const fs::path& parent) {
  make_private_dir(parent);
  auto pattern = (parent / "rowsight-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) fail("create a folder in", parent);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace rowsight

#include "model/embedded/state_files.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "model/embedded/mapped_file.h"
#include "rowsight/error.h"
#include "util/files.h"

namespace rowsight::embedded {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view extension = ".state";

/// Follows the state in its file. It covers the key, so a file under a wrong name is damaged too.
using Seal = std::uint64_t;
Seal seal(const std::string& key, std::string_view state) {
  return checksum(key) ^ checksum(state);
}

struct Stored {
  fs::path path;
  std::uintmax_t bytes;
  StateFiles::Time used;
};

/// Oldest first. Includes the drafts that a killed process left behind.
std::vector<Stored> list_states(const fs::path& dir) {
  std::vector<Stored> states;
  std::error_code error;
  for (fs::directory_iterator entry(dir, error), end; entry != end; entry.increment(error)) {
    if (entry->path().filename().string().find(extension) == std::string::npos) continue;
    Stored state{entry->path(), entry->file_size(error), {}};
    if (!error) state.used = entry->last_write_time(error);
    if (!error) states.push_back(std::move(state));
  }
  std::ranges::sort(states, {}, &Stored::used);
  return states;
}

}  // namespace

StateFiles::StateFiles(fs::path dir, std::uintmax_t cap_bytes)
    : dir_(cap_bytes > 0 ? std::move(dir) : fs::path()), cap_bytes_(cap_bytes) {}

fs::path StateFiles::path(const std::string& key) const {
  return dir_ / (key + std::string(extension));
}

bool StateFiles::touch(const std::string& key) {
  if (dir_.empty()) return false;
  std::error_code error;
  fs::last_write_time(path(key), Time::clock::now(), error);
  return !error;
}

bool StateFiles::read(const std::string& key, const std::function<bool(std::string_view)>& use) {
  if (!touch(key)) return false;
  const MappedFile file(path(key));
  if (file.bytes().size() > sizeof(Seal)) {
    const auto state = file.bytes().substr(0, file.bytes().size() - sizeof(Seal));
    const auto expected = seal(key, state);
    if (std::memcmp(&expected, file.bytes().data() + state.size(), sizeof(Seal)) == 0)
      return use(state);
  }
  std::error_code ignored;
  fs::remove(path(key), ignored);
  return false;
}

bool StateFiles::make_room(std::uintmax_t bytes, Time spare_since) {
  bytes += sizeof(Seal);
  if (dir_.empty() || bytes > cap_bytes_) return false;
  try {
    make_private_dir(dir_);
  } catch (const Error&) {
    return false;
  }
  const auto states = list_states(dir_);
  auto total = bytes;
  for (const auto& state : states) total += state.bytes;
  const auto fits = [&] { return total <= cap_bytes_ && disk_has_room(dir_, bytes); };
  for (const auto& state : states) {
    if (fits() || state.used >= spare_since) break;
    std::error_code error;
    fs::remove(state.path, error);
    if (!error) total -= state.bytes;
  }
  return fits();
}

bool StateFiles::write(const std::string& key, std::string state) {
  const auto mark = seal(key, state);
  state.append(reinterpret_cast<const char*>(&mark), sizeof mark);
  try {
    write_file_atomically(path(key), state);
  } catch (const Error&) {
    return false;
  }
  std::error_code ignored;
  fs::permissions(path(key), fs::perms::owner_read | fs::perms::owner_write, ignored);
  return touch(key);
}

}  // namespace rowsight::embedded

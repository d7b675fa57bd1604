#include "eval/datasets/unzip.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>

#include "util/files.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse(const fs::path& archive, std::string_view fault) {
  throw Error(fmt::format("The download {} {}; try again, or give the path of your own copy.",
                          archive.filename().string(), fault));
}

/// The entry's path from the wanted folder on; empty if it is no file in any of them.
fs::path wanted_path(std::string_view entry, const std::vector<std::string>& folders) {
  if (entry.ends_with('/')) return {};
  for (const auto name : {entry, entry.substr(entry.find('/') + 1)})
    if (std::ranges::any_of(folders, [&](const auto& folder) { return name.starts_with(folder); }))
      return name;
  return {};
}

}  // namespace

void unzip(const fs::path& archive, const std::vector<std::string>& folders, const fs::path& target,
           const Control& control, std::int64_t most_bytes) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(archive.c_str(), ZIP_RDONLY, nullptr), &zip_discard);
  if (!zip) refuse(archive, "is not a zip archive");
  std::int64_t written = 0;
  std::array<char, 1 << 16> buffer{};
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
    control.throw_if_cancelled();
    const char* name = zip_get_name(zip.get(), i, 0);
    const auto path = wanted_path(name == nullptr ? "" : name, folders);
    if (path.empty()) continue;
    if (std::ranges::count(path, "..") > 0) refuse(archive, "names a file outside its folder");

    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(zip_fopen_index(zip.get(), i, 0),
                                                                   &zip_fclose);
    make_private_dir((target / path).parent_path());
    std::ofstream file(target / path, std::ios::binary);
    while (const auto size = entry ? zip_fread(entry.get(), buffer.data(), buffer.size()) : -1) {
      if (size < 0) refuse(archive, "is damaged");
      written += size;
      if (written > most_bytes) refuse(archive, "is far larger than the dataset");
      file.write(buffer.data(), size);
    }
    if (!file.flush())
      throw Error(fmt::format("Cannot write '{}'; free some space.", (target / path).string()));
  }
  if (written == 0) refuse(archive, "lacks the dataset's folders");
}

}  // namespace rowsight

#include "table/paths.h"

#include <fmt/format.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "rowsight/error.h"
#include "table/formats/input.h"
#include "table/values/text.h"
#include "util/text.h"

namespace rowsight::load {
namespace {

namespace fs = std::filesystem;

/// Hidden files, Excel's lock files and markers such as _SUCCESS.
bool is_incidental(const fs::path& path) {
  const auto name = path.filename().string();
  return name.starts_with('.') || name.starts_with("~$") || name.starts_with('_');
}

/// Looks into subfolders only where a folder has no tables of its own.
std::vector<std::string> tables_in(const fs::path& folder) {
  std::vector<std::string> files;
  std::vector<fs::path> folders;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (is_incidental(entry.path())) continue;
    if (entry.is_directory(unreadable)) {
      if (!entry.is_symlink(unreadable)) folders.push_back(entry.path());
    } else if (is_one_of(extension_of(entry.path()),
                         " .csv .tsv .json .jsonl .ndjson .xlsx .xlsm .xls .ods .parquet ")) {
      files.push_back(entry.path());
    }
  }
  if (!files.empty()) return files;
  for (const auto& inner : folders) std::ranges::move(tables_in(inner), std::back_inserter(files));
  return files;
}

std::vector<std::string> matches_of(const std::string& pattern) {
  glob_t found{};
  const std::unique_ptr<glob_t, decltype(&globfree)> owned(&found, globfree);
  std::vector<std::string> files;
  if (glob(pattern.c_str(), GLOB_MARK, nullptr, &found) != 0) return files;
  for (const std::string file : std::span(found.gl_pathv, found.gl_pathc)) {
    if (!file.ends_with('/') && file.find("~$") == std::string::npos) files.push_back(file);
  }
  return files;
}

[[noreturn]] void refuse_missing(const fs::path& path) {
  std::vector<std::string> neighbours;
  std::error_code unreadable;
  const auto folder = path.has_parent_path() ? path.parent_path() : ".";
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    neighbours.push_back(entry.path().filename());
  }
  const auto hint = did_you_mean(path.filename().string(), neighbours);
  throw Error(fmt::format("There is no file '{}'{}", path.string(),
                          hint == "." ? "; check the path." : hint));
}

}  // namespace

std::vector<std::string> find_files(const std::string& path) {
  std::error_code problem;
  const auto type = fs::status(path, problem).type();
  if (path == "-" || (type != fs::file_type::not_found && type != fs::file_type::directory)) {
    return {path};
  }
  auto files = type == fs::file_type::directory ? tables_in(path) : matches_of(path);
  if (files.empty() && type == fs::file_type::directory) {
    throw Error("the folder has no CSV, JSON, xlsx or Parquet file; name a file");
  }
  if (files.empty()) refuse_missing(path);
  std::ranges::sort(files);
  return files;
}

std::string common_name(const std::string& path) {
  if (path == "-") return "stdin";
  std::error_code problem;
  auto folder = fs::absolute(path, problem).lexically_normal();
  if (!fs::is_directory(folder, problem)) {
    auto stem = stem_of(path);
    if (fs::exists(folder, problem)) return stem;
    stem.resize(std::min(stem.find_first_of("*?["), stem.size()));
    stem.resize(stem.find_last_not_of("-_. ") + 1);
    if (!stem.empty()) return stem;
    folder = folder.parent_path();
  }
  return (folder.has_filename() ? folder : folder.parent_path()).filename();
}

FileState state_of(const std::vector<std::string>& files) {
  constexpr int compression = 16;
  FileState state;
  for (const auto& file : files) {
    std::error_code problem;
    if (file == "-" || !fs::is_regular_file(file, problem)) return {};
    // A database's latest changes may be in its log only.
    for (const auto& part : {file, file + "-wal", file + ".wal"}) {
      struct stat status{};
      if (stat(part.c_str(), &status) != 0) continue;
#ifdef __APPLE__
      const auto changed = status.st_ctimespec;
#else
      const auto changed = status.st_ctim;  // Unlike the modification time, it cannot be set back.
#endif
      state.stamp += fmt::format("{}\n{} {} {}.{}\n", fs::absolute(part).string(), status.st_ino,
                                 status.st_size, changed.tv_sec, changed.tv_nsec);
      const bool packed = file.ends_with(".gz") || extension_of(file).starts_with(".xls");
      state.effort += status.st_size * (packed ? compression : 1);
    }
  }
  return state;
}

}  // namespace rowsight::load

#include "engine/open_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "engine/cache.h"
#include "engine/shared_model.h"
#include "rowsight/render.h"
#include "util/text.h"

namespace rowsight {
namespace {

using File = OpenFiles::File;

constexpr std::size_t most_files = 100;
constexpr std::size_t most_name_bytes = 200;

void check_name(const std::string& name) {
  const auto is_odd = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (name.empty() || name.size() > most_name_bytes || name.starts_with('.') ||
      std::ranges::any_of(name, is_odd))
    throw UsageError("An upload needs a plain file name, such as orders.csv, and not a path.");
}

/// Where the copies are kept is of no use to their owner.
std::string without_folders(std::string text, const std::vector<File>& files) {
  for (const auto& file : files)
    if (file.copy) text = replace_all(text, file.path, file.name);
  return text;
}

bool is_replaced(const File& file, const std::string& name) {
  return file.copy && file.name == name;
}

WorkspaceContents contents_of(const std::vector<File>& files,
                              std::vector<TableDescription> tables) {
  WorkspaceContents contents{.tables = std::move(tables)};
  for (const auto& file : files) {
    auto& listed = contents.files.emplace_back(file.id, file.name);
    for (const auto& table : contents.tables)
      if (table.source == file.path || table.source.starts_with(file.path + " ["))
        listed.tables.push_back(table.name);
  }
  for (auto& table : contents.tables) {
    table.source = without_folders(table.source, files);
    for (auto& notice : table.notices) notice = without_folders(notice, files);
  }
  return contents;
}

}  // namespace

OpenFiles::OpenFiles(Engine& engine, const std::vector<std::string>& paths,
                     const WorkspaceOptions& options, Control& control)
    : engine_(engine), most_bytes_(options.upload_bytes) {
  std::vector<File> files;
  for (const auto& path : paths) {
    if (path == "-")
      throw UsageError("Standard input cannot be kept open; save it as a file, and name that.");
    files.push_back({std::to_string(++count_), path, path});
  }
  load(std::move(files), options.load, control);
}

std::shared_ptr<const OpenFiles::Loaded> OpenFiles::now() const {
  const std::scoped_lock lock(mutex_);
  return loaded_;
}

void OpenFiles::load(std::vector<File> files, const LoadOptions& options, Control& control) {
  auto loaded = std::make_shared<Loaded>(std::move(files));
  std::vector<Source> sources;
  sources.reserve(loaded->files.size());
  for (const auto& file : loaded->files) sources.emplace_back(file.path);
  try {
    if (!sources.empty()) {
      loaded->tables = engine_.load(sources, options, control);
      loaded->contents = contents_of(loaded->files, engine_.describe(*loaded->tables));
    }
  } catch (const Error& error) {
    const auto message = without_folders(error.what(), loaded->files);
    if (message == error.what()) throw;
    throw Error(message);
  }
  loaded->contents.load = options;
  const std::scoped_lock lock(mutex_);
  loaded_ = std::move(loaded);
}

void OpenFiles::upload(const std::string& name, const Workspace::Content& content,
                       Control& control) {
  check_name(name);
  File file{.name = name,
            .copy = std::make_shared<TempDir>(
                std::filesystem::absolute(own_cache_dir(engine_.options().cache_dir)) / "work")};
  file.path = file.copy->path() / name;
  std::int64_t bytes = 0;
  const std::shared_ptr<void> arrived(nullptr, [&](void*) { arriving_bytes_ -= bytes; });

  std::ofstream out(file.path, std::ios::binary);
  content([&](std::string_view piece) {
    control.throw_if_cancelled();
    bytes += std::ssize(piece);
    auto all = arriving_bytes_ += std::ssize(piece);
    const auto loaded = now();
    for (const auto& other : loaded->files) all += is_replaced(other, name) ? 0 : other.bytes;
    if (all > most_bytes_)
      throw TooLarge(fmt::format(
          "With '{}' the uploads pass {}; remove a file, or start with a larger --max-upload.",
          name, render_bytes(most_bytes_)));
    out << piece;
  });
  out.close();
  if (!out) throw Error(fmt::format("Cannot keep '{}'; check that the disk has room.", name));

  const auto lock = wait_for(change_mutex_, control);
  auto files = now()->files;
  std::erase_if(files, [&](const File& other) { return is_replaced(other, name); });
  if (files.size() >= most_files)
    throw TooLarge(fmt::format("{} files are open already; remove one.", most_files));
  file.id = std::to_string(++count_);
  file.bytes = bytes;
  files.push_back(std::move(file));
  load(std::move(files), now()->contents.load, control);
}

void OpenFiles::remove(const std::string& id, Control& control) {
  const auto lock = wait_for(change_mutex_, control);
  auto files = now()->files;
  if (std::erase_if(files, [&](const File& file) { return file.id == id; }) == 0)
    throw NotFound("That file is not open; it may have been removed or replaced.");
  load(std::move(files), now()->contents.load, control);
}

void OpenFiles::reload(LoadOptions options, Control& control) {
  if (options.encoding.find_first_of("/\\") != std::string::npos)
    throw UsageError("The encoding must be a name, such as windows-1252.");
  const auto lock = wait_for(change_mutex_, control);
  options.memory_limit = now()->contents.load.memory_limit;
  load(now()->files, options, control);
}

}  // namespace rowsight

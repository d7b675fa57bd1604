#include "model/hub/store.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/embedded.h"
#include "model/hub/client.h"
#include "model/hub/convert.h"
#include "rowsight/models.h"
#include "util/files.h"
#include "util/text.h"
#include "util/waiting.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

/// The owner under which conversions of the user's own folders are kept.
constexpr std::string_view local_owner = "_converted";

fs::path folder_of(const HubName& name) { return models_dir() / name.repository / name.quant; }
fs::path draft_of(const HubName& name) { return folder_of(name) += ".partial"; }
fs::path usual_note(const HubName& name) { return models_dir() / name.repository / "usual"; }

FileLock lock_repository(const HubName& name, const Control& control) {
  return {models_dir() / (name.repository + ".lock"),
          fmt::format("Waiting for another process that is fetching {}.", name.repository),
          control};
}

std::vector<fs::path> subfolders(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent))
    if (entry.is_directory()) found.push_back(entry.path());
  std::ranges::sort(found);
  return found;
}

std::optional<ModelFile> find(HubName name, Sight sight = Sight::unneeded) {
  if (name.quant.empty() && fs::exists(usual_note(name))) name.quant = read_file(usual_note(name));
  if (name.quant.empty() || !fs::is_directory(folder_of(name))) return std::nullopt;
  auto files = list_folder(folder_of(name));
  const auto seeing = std::ranges::find_if(files, is_projector);
  const auto projector = seeing == files.end() ? fs::path() : folder_of(name) / seeing->path;
  std::erase_if(
      files, [](const auto& file) { return !file.path.ends_with(".gguf") || is_projector(file); });
  if (files.empty() || (sight == Sight::needed && projector.empty())) return std::nullopt;
  return ModelFile{name.repository + ":" + name.quant,
                   folder_of(name) / std::ranges::min(files, {}, &RepositoryFile::path).path,
                   projector};
}

/// Makes the selected files below `source` a stored model, in one step at the end.
void install(const HubName& name, const fs::path& source, const FileSelection& selection,
             Sight sight, const Control& control) {
  const auto ready = draft_of(name) / "ready";
  fs::remove_all(ready);
  make_private_dir(ready);
  if (selection.needs_conversion) {
    const auto file =
        fmt::format("{}-{}.gguf", fs::path(name.repository).filename().string(), name.quant);
    convert(source, selection, ready / file, sight, control);
  } else {
    for (const auto& file : selection.files)
      fs::rename(source / file.path, ready / fs::path(file.path).filename());
  }
  // It may be there without its projector.
  if (const auto old = find(name)) remove_converted(old->file, converted_dir());
  fs::remove_all(folder_of(name));
  fs::rename(ready, folder_of(name));
  fs::remove_all(draft_of(name));
}

ModelFile obtain_from_hub(const HubName& asked, Sight sight, const Control& control) {
  if (const auto model = find(asked, sight)) return *model;
  const auto selection = select_files(list_repository(asked.repository, control), asked.quant,
                                      asked.repository, sight);
  if (selection.needs_conversion) check_convertible(selection.quant);
  const HubName name{asked.repository, selection.quant};
  const auto lock = lock_repository(name, control);
  if (!find(name, sight)) {
    control.say(fmt::format("Downloading {} ({:.2f} GB, once) into {}.", name.repository,
                            static_cast<double>(selection.bytes()) / 1e9, models_dir().string()));
    const auto downloads = draft_of(name) / "downloads";
    download_files(name.repository, selection.files, downloads, control);
    install(name, downloads, selection, sight, control);
  }
  if (selection.usual) write_file_atomically(usual_note(name), name.quant);
  return find(name).value();
}

/// A name that changes whenever the folder's weights or settings do.
HubName name_for_conversion(const fs::path& folder, const FileSelection& selection) {
  auto state = folder.string();
  for (const auto& file : selection.files)
    state += fmt::format("\n{} {} {}", file.path, file.bytes,
                         fs::last_write_time(folder / file.path).time_since_epoch().count());
  auto label = folder.filename().string().substr(0, 64);
  std::ranges::replace_if(label, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return {fmt::format("{}/{}-{}", local_owner, label, sha256(state).substr(0, 8)), selection.quant};
}

ModelFile obtain_from_folder(const fs::path& folder, Sight sight, const Control& control) {
  const auto selection = select_files(list_folder(folder), "", "'" + folder.string() + "'", sight);
  if (!selection.needs_conversion) {
    return {.file = folder / selection.files.front().path,
            .projector = sight == Sight::needed ? folder / selection.files.back().path : ""};
  }
  const auto name = name_for_conversion(folder, selection);
  if (const auto model = find(name, sight)) return *model;
  const auto lock = lock_repository(name, control);
  if (!find(name, sight)) install(name, folder, selection, sight, control);
  return find(name).value();
}

ModelFile obtain_from_file(const fs::path& file, Sight sight) {
  if (sight == Sight::unneeded) return {.file = file};
  const auto folder = file.parent_path();
  auto beside = list_folder(folder);
  std::erase_if(beside, [](const auto& other) { return fs::path(other.path).has_parent_path(); });
  return {.file = file,
          .projector = folder / select_projector(beside, "'" + folder.string() + "'").path};
}

/// Stored models, and GGUF files beside the path that the user gave.
std::vector<std::string> names_near(const fs::path& path) {
  std::vector<std::string> names;
  for (const auto& model : stored_models())
    names.push_back(model.name.substr(0, model.name.find(':')));
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(fs::absolute(path).parent_path(), absent))
    if (entry.path().extension() == ".gguf")
      names.push_back(path.parent_path() / entry.path().filename());
  return names;
}

}  // namespace

fs::path models_dir() {
  const auto chosen = environment("ROWSIGHT_MODELS_DIR");
  return fs::absolute(chosen.empty() ? user_cache_dir() / "models" : fs::path(chosen));
}

fs::path converted_dir() { return models_dir() / ".int8"; }

ModelFile obtain_model(const std::string& name, const Control& control, Sight sight) {
  try {
    if (fs::is_directory(name)) return obtain_from_folder(fs::canonical(name), sight, control);
    if (fs::exists(name)) return obtain_from_file(fs::absolute(name), sight);
    if (const auto hub_name = HubName::parse(name))
      return obtain_from_hub(*hub_name, sight, control);
    throw Error(fmt::format("The model '{}' is not a file, a folder or a hub name (owner/name){}",
                            name, did_you_mean(name, names_near(name))));
  } catch (const fs::filesystem_error& error) {
    throw Error(
        fmt::format("Cannot use '{}': {}.", error.path1().string(), error.code().message()));
  }
}

std::optional<ModelFile> find_stored(const std::string& name, Sight sight) {
  const auto hub_name = HubName::parse(name);
  return hub_name ? find(*hub_name, sight) : std::nullopt;
}

std::vector<ModelFile> stored_models() {
  std::vector<ModelFile> models;
  for (const auto& owner : subfolders(models_dir()))
    for (const auto& repository : subfolders(owner))
      for (const auto& quant : subfolders(repository))
        if (auto model = find_stored(repository.lexically_relative(models_dir()).string() + ":" +
                                     quant.filename().string()))
          models.push_back(std::move(*model));
  return models;
}

void remove_stored(const std::string& name, const Control& control) {
  const auto stored = HubName::parse(name);
  // Only what this file put there is deleted, in case the models folder holds other things too.
  std::vector<fs::path> doomed;
  if (stored)
    for (const auto& folder : subfolders(models_dir() / stored->repository)) {
      const HubName held{stored->repository, folder.stem().string()};
      if ((stored->quant.empty() || stored->quant == held.quant) &&
          (folder == draft_of(held) || find(held)))
        doomed.push_back(folder);
    }
  if (doomed.empty())
    throw Error(fmt::format("No downloaded model is called '{}'{}", name,
                            did_you_mean(name, names_near(models_dir() / "none"))));
  const auto lock = lock_repository(*stored, control);
  for (const auto& folder : doomed) {
    if (const auto model = find({stored->repository, folder.stem().string()}))
      remove_converted(model->file, converted_dir());
    fs::remove_all(folder);
  }
}

}  // namespace rowsight

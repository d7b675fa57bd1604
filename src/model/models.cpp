#include "rowsight/models.h"

#include "model/choice.h"
#include "model/embedded.h"
#include "model/hub/repository.h"
#include "model/open.h"
#include "model/self_check.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

ModelInfo info_of(const std::string& name) {
  ModelInfo info{.name = name};
  if (const auto stored = find_stored(name)) {
    info.file = stored->file;
    info.bytes = Selection{.files = list_folder(info.file.parent_path())}.bytes();
  } else if (fs::is_regular_file(name)) {
    info.file = name;
    info.bytes = static_cast<std::int64_t>(fs::file_size(name));
  }
  return info;
}

ModelInfo chosen_info() {
  const auto choice = remembered_choice().value_or(Choice{default_model});
  auto info = info_of(choice.model);
  info.chosen = true;
  info.note = choice.reason;
  return info;
}

}  // namespace

std::vector<ModelInfo> list_models() {
  std::vector models = {chosen_info()};
  for (const auto& stored : stored_models())
    if (stored.name != models.front().name) models.push_back(info_of(stored.name));
  return models;
}

ModelInfo use_model(const std::string& name, Control& control) {
  if (name == "default") {
    forget_choice();
  } else {
    const auto model = obtain_model(name, control);
    open_embedded({.file = model.file})->context_tokens();  // Throws if the file is broken.
    remember({model.name.empty() ? model.file.string() : model.name});
  }
  return chosen_info();
}

ModelCheck check_model(const ModelOptions& options, Control& control) {
  return self_check(*open_model(options, {}, control), control);
}

void remove_model(const std::string& name, Control& control) {
  const auto was_there = !chosen_info().file.empty();
  remove_stored(name, control);
  if (was_there && chosen_info().file.empty()) forget_choice();
}

}  // namespace rowsight

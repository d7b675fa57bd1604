#include "rowsight/models.h"

#include <nlohmann/json.hpp>

#include "model/choice.h"
#include "model/embedded.h"
#include "model/hub/repository.h"
#include "model/open.h"
#include "model/self_check.h"

namespace rowsight {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

ModelInfo info_of(const std::string& name) {
  ModelInfo info{.name = name};
  if (const auto stored = find_stored(name)) {
    info.file = stored->file;
    info.bytes = FileSelection{.files = list_folder(info.file.parent_path())}.bytes();
  } else if (fs::is_regular_file(name)) {
    info.file = name;
    info.bytes = static_cast<std::int64_t>(fs::file_size(name));
  }
  return info;
}

ModelInfo chosen_info() {
  const auto choice = remembered_choice().value_or(Choice{language_models.preferred});
  auto info = info_of(choice.model);
  info.chosen = true;
  info.note = choice.reason;
  return info;
}

Json json_of(const ModelInfo& model) {
  return {{"name", model.name},
          {"file", model.file.empty() ? Json() : Json(model.file.string())},
          {"bytes", model.bytes},
          {"chosen", model.chosen},
          {"note", model.note}};
}

Json json_of(const ModelCheck::Part& part) {
  return {{"right", part.right}, {"asked", part.asked}};
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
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
    forget_choice(language_models);
    forget_choice(vision_models);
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

std::vector<ModelInfo> remove_model(const std::string& name, Control& control) {
  const auto was_there = !chosen_info().file.empty();
  remove_stored(name, control);
  if (was_there && chosen_info().file.empty()) forget_choice();
  return list_models();
}

std::string to_json(const ModelInfo& model) { return dump(json_of(model)); }

std::string to_json(const std::vector<ModelInfo>& models) {
  Json json = {{"folder", models_dir().string()}};
  for (const auto& model : models) json["models"].push_back(json_of(model));
  return dump(json);
}

std::string to_json(const ModelCheck& check) {
  return dump({{"model", check.model},
               {"passed", check.passed},
               {"verdicts", json_of(check.verdicts)},
               {"plans", json_of(check.plans)}});
}

}  // namespace rowsight

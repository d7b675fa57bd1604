#include "model/choice.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "model/http.h"
#include "model/self_check.h"
#include "util/files.h"

namespace rowsight {
namespace {

/// 2.5 GB of weights, their attention state, and room for the tables and the system.
constexpr double default_model_memory = 6e9;

std::filesystem::path choice_file() { return user_config_dir() / "model.json"; }

/// The machine's memory, or less if a container or `ulimit` says so.
double memory_bytes() {
  auto bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGE_SIZE));
  for (const auto* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    if (double limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0)
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  return bytes;
}

/// A settings folder that cannot be written must not cost the user the answer.
void try_to_remember(const Choice& choice, const Control& control) {
  try {
    remember(choice);
  } catch (const Error& error) {
    control.say(fmt::format("{} The choice of model is not remembered.", error.what()));
  }
}

std::shared_ptr<Model> fall_back(const std::string& reason, const ModelOpener& open,
                                 const Control& control) {
  control.say(fmt::format("Using {} from now on, because {}; `rowsight models use` changes that.",
                          tested_model, reason));
  auto model = open(obtain_model(tested_model, control));
  try_to_remember({tested_model, reason}, control);
  return model;
}

/// Null if the model fails the check, or cannot be run at all.
std::shared_ptr<Model> open_if_sound(const ModelFile& file, const ModelOpener& open,
                                     Control& control) {
  try {
    auto model = open(file);
    return self_check(*model, control).passed ? model : nullptr;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    control.say(error.what());
    return nullptr;
  }
}

std::shared_ptr<Model> settle_default(const ModelOpener& open, Control& control) {
  if (memory_bytes() < default_model_memory)
    return fall_back(
        fmt::format("{} needs {:g} GB of memory", default_model, default_model_memory / 1e9), open,
        control);
  ModelFile file;
  try {
    file = obtain_model(default_model, control);
  } catch (const Refusal&) {
    return fall_back(fmt::format("the hub refuses {}", default_model), open, control);
  } catch (const Outage&) {
    const auto stored = find_stored(tested_model);
    if (!stored) throw;
    control.say(fmt::format("Using {} this time, because {} cannot be downloaded now.",
                            tested_model, default_model));
    return open(*stored);
  }
  auto model = open_if_sound(file, open, control);
  if (!model)
    return fall_back(fmt::format("{} failed the self-check", default_model), open, control);
  try_to_remember({default_model}, control);
  return model;
}

}  // namespace

std::optional<Choice> remembered_choice() {
  try {
    const auto json = nlohmann::json::parse(std::ifstream(choice_file()));
    return Choice{json.at("model"), json.value("reason", "")};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void remember(const Choice& choice) {
  const nlohmann::json json = {{"version", 1}, {"model", choice.model}, {"reason", choice.reason}};
  make_private_dir(user_config_dir());
  write_file_atomically(choice_file(), json.dump(2) + "\n");
}

void forget_choice() { std::filesystem::remove(choice_file()); }

std::shared_ptr<Model> open_chosen(const ModelOpener& open, Control& control) {
  const auto choice = remembered_choice();
  if (!choice) return settle_default(open, control);
  if (choice->model.starts_with('/') && !std::filesystem::exists(choice->model))
    throw Error(fmt::format(
        "The chosen model '{}' is gone; choose again with `rowsight models use`.", choice->model));
  return open(obtain_model(choice->model, control));
}

}  // namespace rowsight

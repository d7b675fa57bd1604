#include "model/choice.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "model/http.h"
#include "util/files.h"

namespace rowsight {
namespace {

using Check = std::function<bool(const ModelFile&)>;

std::filesystem::path choice_file(const Candidates& candidates) {
  return user_config_dir() / candidates.choice_file;
}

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
void try_to_remember(const Choice& choice, const Candidates& candidates, const Control& control) {
  try {
    remember(choice, candidates);
  } catch (const Error& error) {
    control.say(fmt::format("{} The choice of model is not remembered.", error.what()));
  }
}

ModelFile fall_back(const std::string& reason, const Candidates& candidates,
                    const Control& control) {
  control.say(fmt::format("Using {} from now on, because {}; {} changes that.", candidates.tested,
                          reason, candidates.way_to_change));
  auto file = obtain_model(candidates.tested, control, candidates.sight);
  try_to_remember({candidates.tested, reason}, candidates, control);
  return file;
}

/// A model that cannot be run at all fails too.
bool passes(const ModelFile& file, const Check& is_sound, const Control& control) {
  try {
    return is_sound(file);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    control.say(error.what());
    return false;
  }
}

ModelFile settle_default(const Candidates& candidates, const Check& is_sound,
                         const Control& control) {
  const auto* preferred = candidates.preferred;
  if (memory_bytes() < candidates.memory_bytes)
    return fall_back(
        fmt::format("{} needs {:g} GB of memory", preferred, candidates.memory_bytes / 1e9),
        candidates, control);
  ModelFile file;
  try {
    file = obtain_model(preferred, control, candidates.sight);
  } catch (const Refusal&) {
    return fall_back(fmt::format("the hub refuses {}", preferred), candidates, control);
  } catch (const Outage&) {
    const auto stored = find_stored(candidates.tested, candidates.sight);
    if (!stored) throw;
    control.say(fmt::format("Using {} this time, because {} cannot be downloaded now.",
                            candidates.tested, preferred));
    return *stored;
  }
  if (!passes(file, is_sound, control))
    return fall_back(fmt::format("{} failed the self-check", preferred), candidates, control);
  try_to_remember({preferred}, candidates, control);
  return file;
}

}  // namespace

std::optional<Choice> remembered_choice(const Candidates& candidates) {
  try {
    const auto json = nlohmann::json::parse(std::ifstream(choice_file(candidates)));
    return Choice{json.at("model"), json.value("reason", "")};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void remember(const Choice& choice, const Candidates& candidates) {
  const nlohmann::json json = {{"version", 1}, {"model", choice.model}, {"reason", choice.reason}};
  make_private_dir(user_config_dir());
  write_file_atomically(choice_file(candidates), json.dump(2) + "\n");
}

void forget_choice(const Candidates& candidates) {
  std::filesystem::remove(choice_file(candidates));
}

ModelFile choose_model(const Candidates& candidates, const Check& is_sound,
                       const Control& control) {
  const auto choice = remembered_choice(candidates);
  if (!choice) return settle_default(candidates, is_sound, control);
  if (choice->model.starts_with('/') && !std::filesystem::exists(choice->model))
    throw Error(fmt::format("The chosen model '{}' is gone; choose again with {}.", choice->model,
                            candidates.way_to_change));
  return obtain_model(choice->model, control, candidates.sight);
}

}  // namespace rowsight

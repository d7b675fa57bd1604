#include "model/roles.h"

#include <algorithm>
#include <mutex>

#include "model/open.h"
#include "model/vision.h"
#include "util/text.h"

namespace rowsight {
namespace {

const std::vector<std::string> role_names = {"chart",   "vision",  "knowledge",
                                             "summary", "planner", "answer"};

class NamedRoles : public Roles {
 public:
  NamedRoles(const ModelOptions& options, std::filesystem::path cache_dir)
      : roles_(options_by_role(options)), cache_dir_(std::move(cache_dir)) {
    roles_.emplace("vision", ModelOptions{.threads = options.threads});
  }

  std::shared_ptr<Model> player(const std::string& role, Control& control) override {
    if (!roles_.contains(role)) return nullptr;
    const auto& options = roles_.at(role);
    const std::scoped_lock lock(mutex_);
    auto& model = models_[{options.model, options.endpoints}];
    if (!model) model = open_model(options, cache_dir_, control);
    return model;
  }

  std::shared_ptr<Model> viewer(std::string picture, Control& control) override {
    const std::scoped_lock lock(mutex_);
    if (!vision_) vision_ = open_vision(roles_.at("vision"), control);
    return showing(std::move(picture), vision_);
  }

 private:
  std::map<std::string, ModelOptions> roles_;
  std::filesystem::path cache_dir_;
  std::mutex mutex_;  // Guards the members below.
  /// By name and addresses, so that roles share a model.
  std::map<std::pair<std::string, std::vector<std::string>>, std::shared_ptr<Model>> models_;
  std::shared_ptr<VisionModel> vision_;
};

}  // namespace

std::map<std::string, ModelOptions> options_by_role(const ModelOptions& options) {
  std::map<std::string, ModelOptions> roles;
  for (const auto& given : options.roles) {
    // An address may hold a secret, so no message repeats more than the role.
    const auto equals = std::min(given.find_first_of("=@:"), given.size());
    const auto role = given.substr(0, equals);
    if (std::ranges::count(role_names, role) == 0) {
      throw UsageError("There is no role '" + abbreviate(role, 40) + "'; choose from " +
                       join(role_names, ", ") + ".");
    }
    if (equals + 1 >= given.size() || given[equals] != '=' || given.ends_with('@'))
      throw UsageError(
          replace_all("Name a model as #=MODEL, or a server as #=NAME@URL.", "#", role));
    ModelOptions own{.model = given.substr(equals + 1), .threads = options.threads};
    std::error_code absent;
    if (const auto at = own.model.find('@');
        at != std::string::npos && !std::filesystem::exists(own.model, absent)) {
      own.endpoints = {own.model.substr(at + 1)};
      own.model.resize(at);
    }
    if (!roles.emplace(role, own).second)
      throw UsageError("The role " + role + " is given twice; keep one.");
  }
  return roles;
}

std::unique_ptr<Roles> open_roles(const ModelOptions& options, std::filesystem::path cache_dir) {
  return std::make_unique<NamedRoles>(options, std::move(cache_dir));
}

}  // namespace rowsight

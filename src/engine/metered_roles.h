#pragma once

#include "engine/meter.h"
#include "model/roles.h"

namespace rowsight {

/// The engine's roles as one request sees them, with every call metered.
class MeteredRoles : public Roles {
 public:
  MeteredRoles(Roles& roles, Meter& meter) : roles_(roles), meter_(meter) {}

  std::shared_ptr<Model> player(const std::string& role, Control& control) override {
    return metered(roles_.player(role, control));
  }

  std::shared_ptr<Model> viewer(std::string picture, Control& control) override {
    return metered(roles_.viewer(std::move(picture), control));
  }

 private:
  std::shared_ptr<Model> metered(const std::shared_ptr<Model>& model) {
    if (!model) return nullptr;
    auto wrapped = std::make_shared<MeteredModel>([model]() -> Model& { return *model; }, meter_);
    // The first use gives the meter this model's name, which must not displace the main one's.
    const auto main = meter_.usage().model;
    wrapped->name();
    if (!main.empty()) meter_.set_model(main);
    return wrapped;
  }

  Roles& roles_;
  Meter& meter_;
};

}  // namespace rowsight

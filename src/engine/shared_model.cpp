#include "engine/shared_model.h"

namespace rowsight {

std::unique_lock<std::timed_mutex> wait_for(std::timed_mutex& mutex, const Control& control) {
  std::unique_lock lock(mutex, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(50))) control.throw_if_cancelled();
  return lock;
}

std::shared_ptr<void> SharedModel::leave_tables() {
  tables_.unlock();
  return {nullptr, [this](void*) { tables_.lock(); }};
}

Model& SharedModel::model() {
  if (model_ == nullptr) {
    const auto away = leave_tables();  // Opening may mean a download.
    model_ = &open_();
  }
  return *model_;
}

/// The turn ends before the tables are waited for, so that neither is held while the other is.
template <typename Call, typename Batch>
auto SharedModel::in_turn(Call call, Batch batch, Control& control) {
  auto& opened = model();
  const auto away = leave_tables();
  const auto turn = seat_.take(batch.size(), control);
  return (opened.*call)(batch, control);
}

std::vector<Generation> SharedModel::generate(std::span<const GenerateRequest> requests,
                                              Control& control) {
  return in_turn(&Model::generate, requests, control);
}

std::vector<Scores> SharedModel::score(std::span<const ScoreRequest> requests, Control& control) {
  return in_turn(&Model::score, requests, control);
}

std::vector<std::vector<float>> SharedModel::embed(std::span<const std::string> texts,
                                                   Control& control) {
  return in_turn(&Model::embed, texts, control);
}

}  // namespace rowsight

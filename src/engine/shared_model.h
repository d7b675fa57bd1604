#pragma once

#include <functional>
#include <mutex>

#include "engine/model_turns.h"
#include "model/model_front.h"

namespace rowsight {

/// Locks the mutex, unless the caller cancels first.
std::unique_lock<std::timed_mutex> wait_for(std::timed_mutex& mutex, const Control& control);

/// A model as one of several requests uses it: each batch waits for its turn, and meanwhile the
/// request's tables are free for the others. Only the thread that holds `tables` may call it.
class SharedModel : public ModelFront {
 public:
  SharedModel(std::function<Model&()> open, ModelTurns& turns,
              std::unique_lock<std::timed_mutex>& tables)
      : open_(std::move(open)), seat_(turns), tables_(tables) {}

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override;
  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override;
  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override;

 private:
  Model& model() override;
  [[nodiscard]] std::shared_ptr<void> leave_tables();
  template <typename Call, typename Batch>
  auto in_turn(Call call, Batch batch, Control& control);

  std::function<Model&()> open_;
  ModelTurns::Seat seat_;
  std::unique_lock<std::timed_mutex>& tables_;
  Model* model_ = nullptr;
};

}  // namespace rowsight

#pragma once

#include <filesystem>
#include <functional>

#include "model/model_front.h"
#include "reader/store.h"

namespace rowsight {

/// Keeps a model's replies and scores in the cache folder, so that a request made before, in any
/// process, does not load the model. Failed requests are not kept.
class RememberingModel : public ModelFront {
 public:
  RememberingModel(Model& model, const std::filesystem::path& cache_dir);

  /// Is told of each reply that `generate` finds in the cache.
  std::function<void(const GenerateRequest&, const Generation&)> on_recall;

  std::vector<Generation> generate(std::span<const GenerateRequest> requests,
                                   Control& control) override;
  std::vector<Scores> score(std::span<const ScoreRequest> requests, Control& control) override;
  std::vector<std::vector<float>> embed(std::span<const std::string> texts,
                                        Control& control) override {
    return model_.embed(texts, control);
  }

 private:
  Model& model() override { return model_; }
  template <typename Result, typename Request, typename Call>
  std::vector<Result> remembered(std::span<const Request> requests, Call call);

  Model& model_;
  ReadingStore store_;
};

}  // namespace rowsight

#include "model/open.h"

#include "model/choice.h"
#include "model/embedded.h"
#include "model/endpoint.h"
#include "model/self_check.h"
#include "model/vision.h"
#include "rowsight/models.h"

namespace rowsight {
namespace {

/// The model that the options name, or else the chosen one.
template <typename Open, typename Check>
auto open_here(const ModelOptions& options, const Candidates& candidates, Open open, Check check,
               const Control& control) {
  if (!options.model.empty()) return open(obtain_model(options.model, control, candidates.sight));
  decltype(open(ModelFile())) passed;  // Is loaded already.
  const auto is_sound = [&](const ModelFile& file) {
    if (auto model = open(file); check(*model)) passed = model;
    return passed != nullptr;
  };
  const auto file = choose_model(candidates, is_sound, control);
  return passed ? passed : open(file);
}

}  // namespace

std::shared_ptr<Model> open_model(const ModelOptions& options,
                                  const std::filesystem::path& cache_dir, Control& control) {
  if (!options.endpoints.empty()) return open_endpoints(options, control);
  const auto open = [&](const ModelFile& model) {
    return open_embedded({.file = model.file,
                          .name = model.name,
                          .state_dir = cache_dir.empty() ? cache_dir : cache_dir / "states",
                          .converted_dir = converted_dir(),
                          .threads = options.threads,
                          .thinking = options.thinking});
  };
  const auto check = [&](Model& model) { return self_check(model, control).passed; };
  return open_here(options, language_models, open, check, control);
}

std::shared_ptr<VisionModel> open_vision(const ModelOptions& options, Control& control) {
  if (!options.endpoints.empty()) return open_vision_endpoints(options, control);
  const auto open = [&](const ModelFile& model) {
    return open_embedded_vision(model, options.threads);
  };
  const auto check = [&](VisionModel& model) { return sees(model, control); };
  return open_here(options, vision_models, open, check, control);
}

}  // namespace rowsight
